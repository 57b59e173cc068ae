import Flow
import Testing

struct PersistenceTests {
  private let saved: Recorder<Int> = Recorder()

  private func makeStore(_ persistence: Persistence<Int, Int>) throws -> Store<Int, Int, Void> {
    try Store(counter, dependencies: (), persistence: persistence)
  }

  @Test func aFailedLoadMakesNoStoreAndSavesNothing() {
    let unreadable = Persistence<Int, Int>(load: { throw Oops() }, save: saved.add)
    #expect(throws: Oops()) { try makeStore(unreadable) }
    #expect(saved.all.isEmpty)
  }

  @Test func aFailedSaveRefusesTheActionBeforeAnyoneHearsOfIt() async throws {
    let holdingAtMostEight = Persistence<Int, Int>(
      load: { 7 },
      save: { count in
        if count > 8 { throw Oops() }
      })
    let store = try makeStore(holdingAtMostEight)
    let seen = Recorder<Int>()
    let subscription = await store.subscribe(seen.add)
    defer { subscription.cancel() }

    await #expect(throws: Oops()) { try await store.send(5) }
    try await store.send(1)

    #expect(seen.all == [7, 8])
  }

  @Test func aFailureToStageFailsItsWholeTransaction() async throws {
    let failingOnTwo = Persistence<Int, Int>(
      load: { nil },
      stage: { _, step in
        if step == 2 { throw Oops() }
      },
      save: { _ in })
    let store = try makeStore(failingOnTwo)

    await #expect(throws: Oops()) {
      try await store.transaction { store in
        for step in 1...3 {
          try? store.send(step)
        }
      }
    }
    try await store.send(5)

    #expect(await store.state == 5)
  }

  @Test func aTransactionSavesOnceAndSurvivesARefusalInsideIt() async throws {
    let store = try makeStore(Persistence(load: { nil }, save: saved.add))
    try await store.transaction { store in
      for step in [1, -5, 2] {
        try? store.send(step)
      }
    }
    #expect(saved.all == [3])
  }

  @Test func aNestedTransactionFailsByItself() async throws {
    let store = try makeStore(Persistence(load: { nil }, save: saved.add))
    try await store.transaction { store in
      try store.send(1)
      try? store.transaction { store in
        try store.reset()
        try store.send(10)
        throw Oops()
      }
      try store.send(2)
    }
    #expect(saved.all == [3])
  }
}
