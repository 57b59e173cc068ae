import Dispatch
import Flow

/// A user's own executor, as an event loop would be.
private final class QueueExecutor: SerialExecutor, TaskExecutor {
  let queue: DispatchQueue = DispatchQueue(label: "store")

  func enqueue(_ job: consuming ExecutorJob) {
    let job: UnownedJob = UnownedJob(job)
    queue.async {
      job.runSynchronously(
        isolatedTo: self.asUnownedSerialExecutor(), taskExecutor: self.asUnownedTaskExecutor())
    }
  }
}

func checkStores() async throws {
  try await checkSendingAndResetting()
  try await checkTransactions()
  try await checkPersistence()
  try await checkFailingPersistence()
  try await checkOwnExecutor()
}

private func checkSendingAndResetting() async throws {
  let store: CounterStore = Store(counter)
  try await store.send(2)
  let count: Int = await store.state
  check(count, is: 2)

  await checkAsyncThrows(Mishap.self) { try await store.send(-3) }
  check(await store.state, is: 2)

  try await store.reset()
  check(await store.state, is: 0)
}

private func checkTransactions() async throws {
  let store: CounterStore = Store(counter, dependencies: ())
  let result: String = try await store.transaction { (store: isolated CounterStore) in
    try store.send(1)
    try store.send(2)
    return "count \(store.state)"
  }
  check(result, is: "count 3")

  await checkAsyncThrows(Mishap.self) {
    try await store.transaction { (store: isolated CounterStore) in
      try store.send(1)
      try store.send(-100)
    }
  }
  check(await store.state, is: 3)
}

private func checkPersistence() async throws {
  let steps: Recorder<String> = Recorder()
  let persistence: Persistence<Int, Int> = Persistence(
    load: { () throws -> Int? in 10 },
    stage: { (count: Int, step: Int) throws in steps.record("stage \(step) to \(count)") },
    save: { (count: Int) throws in steps.record("save \(count)") })
  let store: CounterStore = try Store(counter, dependencies: (), persistence: persistence)

  try await store.transaction { (store: isolated CounterStore) in
    try store.send(1)
    try store.send(2)
  }
  try await store.reset()
  check(steps.values, is: ["stage 1 to 11", "stage 2 to 13", "save 13", "save 0"])
}

private func checkFailingPersistence() async throws {
  let unreadable: Persistence<Int, Int> = Persistence(load: { throw Mishap() }, save: { _ in })
  checkThrows(Mishap.self) { try Store(counter, dependencies: (), persistence: unreadable) }

  let unwritable: Persistence<Int, Int> = Persistence(load: { nil }, save: { _ in throw Mishap() })
  let store: CounterStore = try Store(
    counter, dependencies: (), persistence: unwritable, executor: nil,
    report: { (problem: Problem<Int>) in fail("\(problem)") })
  await checkAsyncThrows(Mishap.self) { try await store.send(1) }
  check(await store.state, is: 0)
}

private func checkOwnExecutor() async throws {
  let queueExecutor: QueueExecutor = QueueExecutor()
  let executor: any CounterStore.Executor = queueExecutor
  let onQueue: Reducer<Int, Int> = Reducer { _, _ in
    dispatchPrecondition(condition: .onQueue(queueExecutor.queue))
  }
  let store: CounterStore = Store(
    Feature(initial: 0, reducer: .combine(onQueue, adding)), dependencies: (), executor: executor,
    report: { (problem: Problem<Int>) in fail("\(problem)") })
  let _: UnownedSerialExecutor = store.unownedExecutor

  try await store.send(1)
  check(await store.state, is: 1)
}
