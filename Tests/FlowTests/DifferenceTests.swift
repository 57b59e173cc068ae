import Flow
import FlowTesting
import Testing

private struct Shop: Equatable {
  struct Owner: Equatable {
    var name: String = "Ada"
    var age: Int = 36
  }

  enum Door: Equatable {
    case closed
    case open(visitors: Int, staff: Int)
  }

  var owner: Owner? = Owner()
  var door: Door = .open(visitors: 0, staff: 1)
  var queue: [String] = ["a", "b", "c"]
  var stock: [String: Int] = ["salt": 1, "tea": 2]
  var signs: Set<String> = ["sale"]
  var lunchBreak: Duration = .seconds(1)
}

/// The lines of the diff that a test store gives when a test asserts `expected`.
private func diff<State: Equatable & Sendable>(expected: State, actual: State) throws -> [String] {
  let feature = Feature<State, Int, Void>(
    initial: expected, reducer: Reducer { state, _ in state = actual })
  let failure = try #require(throws: TestFailure.self) {
    try TestStore.run(feature) { store in try store.send(0) }
  }
  let lines = failure.description.split(separator: "\n").dropFirst()
  return lines.map { line in String(line.trimmingPrefix("  ")) }
}

private func diff(after change: (inout Shop) -> Void) throws -> [String] {
  var actual = Shop()
  change(&actual)
  return try diff(expected: Shop(), actual: actual)
}

struct DifferenceTests {
  @Test func aStateWithNoPartsIsShownWhole() throws {
    #expect(try diff(expected: 1, actual: 2) == ["state: expected 1, found 2"])
  }

  @Test func onlyTheFieldThatDiffersIsShown() throws {
    let lines = try diff { shop in shop.owner?.name = "Bea" }
    #expect(lines == [#"state.owner.name: expected "Ada", found "Bea""#])
  }

  @Test func aMissingOptionalIsShownAsNil() throws {
    let lines = try diff(expected: 1 as Int?, actual: nil)
    #expect(lines == ["state: expected 1, found nil"])
  }

  @Test func associatedValuesOfOneCaseAreCompared() throws {
    let lines = try diff { shop in shop.door = .open(visitors: 3, staff: 1) }
    #expect(lines == ["state.door.open.visitors: expected 0, found 3"])
  }

  @Test func differentCasesAreShownWhole() throws {
    let lines = try diff { shop in shop.door = .closed }
    #expect(lines == ["state.door: expected open(visitors: 0, staff: 1), found closed"])
  }

  @Test func anInsertedElementDoesNotListThoseAfterIt() throws {
    let lines = try diff { shop in shop.queue.insert("new", at: 1) }
    #expect(lines == [#"state.queue[1]: expected nothing, found "new""#])
  }

  @Test func dictionariesAreComparedByKey() throws {
    let lines = try diff { shop in shop.stock = ["rice": 4, "tea": 3] }
    let expected = [
      #"state.stock["salt"]: expected 1, found nothing"#,
      #"state.stock["tea"]: expected 2, found 3"#,
      #"state.stock["rice"]: expected nothing, found 4"#,
    ]
    #expect(lines == expected)
  }

  @Test func setsAreComparedByElement() throws {
    let lines = try diff { shop in shop.signs.insert("new") }
    #expect(lines == [#"state.signs["new"]: expected nothing, found "new""#])
  }

  @Test func aDurationIsShownInItsOwnWords() throws {
    let lines = try diff { shop in shop.lunchBreak = .seconds(2) }
    #expect(lines == ["state.lunchBreak: expected 1.0 seconds, found 2.0 seconds"])
  }

  @Test func aCustomMirrorChoosesWhatIsShown() throws {
    struct Packed: Equatable, CustomReflectable {
      let digits: Int

      var customMirror: Mirror {
        Mirror(self, children: ["tens": digits / 10, "ones": digits % 10])
      }
    }
    let lines = try diff(expected: Packed(digits: 12), actual: Packed(digits: 13))
    #expect(lines == ["state.ones: expected 2, found 3"])
  }

  @Test func aDifferenceThatTheMirrorHidesIsStillShown() throws {
    struct Secretive: Equatable, CustomReflectable, CustomStringConvertible {
      let description: String

      var customMirror: Mirror { Mirror(self, children: ["shown": 0]) }
    }
    let lines = try diff(expected: Secretive(description: "a"), actual: Secretive(description: "b"))
    #expect(lines == ["state: expected a, found b"])
  }

  @Test func aCycleOfReferencesIsWalkedOnce() throws {
    final class Ring: Equatable, CustomReflectable, Sendable {
      let size: Int

      init(size: Int) { self.size = size }

      var customMirror: Mirror { Mirror(self, children: ["next": self, "size": size]) }

      static func == (left: Ring, right: Ring) -> Bool { left.size == right.size }
    }
    let lines = try diff(expected: Ring(size: 1), actual: Ring(size: 2))
    #expect(lines == ["state.size: expected 1, found 2"])
  }
}
