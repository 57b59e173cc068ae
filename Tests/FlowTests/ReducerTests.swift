import Flow
import Testing

struct Oops: Error, Equatable {}

let adding = Reducer<Int, Int> { $0 += $1 }
let refusingNegatives = Reducer<Int, Int>(refusing: { state, action in
  state += action
  if state < 0 { throw Oops() }
})

struct Parent: DefaultState, Equatable {
  var part = 0
  var optional: Int?
  var keyed = ["a": 0, "b": 0]
  var list = [0, 0]
}

enum ParentAction: Equatable {
  case part(Int)
  case optional(Int)
  case keyed(String, Int)
  case list(Int, Int)
}

let scopes: [Scope<Parent, ParentAction, Int, Int>] = [
  .part(
    \.part, extract: { if case .part(let action) = $0 { action } else { nil } },
    embed: { .part($0) }),
  .optional(
    \.optional, extract: { if case .optional(let action) = $0 { action } else { nil } },
    embed: { .optional($0) }),
  .key(
    \.keyed, extract: { if case .keyed(let key, let action) = $0 { (key, action) } else { nil } },
    embed: { .keyed($0, $1) }),
  .index(
    \.list, extract: { if case .list(let index, let action) = $0 { (index, action) } else { nil } },
    embed: { .list($0, $1) }),
]

let parentReducer = Reducer.combine(
  adding.lifted(to: scopes[0]), adding.lifted(to: scopes[1]), adding.lifted(to: scopes[2]),
  adding.lifted(to: scopes[3])
)

struct ReducerTests {
  @Test func liftsFourWays() throws {
    var state = Parent(optional: 10)
    for action in [ParentAction.part(1), .optional(2), .keyed("b", 3), .list(1, 4)] {
      try parentReducer(&state, action)
    }
    #expect(state == Parent(part: 1, optional: 12, keyed: ["a": 0, "b": 3], list: [0, 4]))
  }

  @Test func ignoresAChildThatIsNotThere() throws {
    var state = Parent()
    for action in [ParentAction.optional(2), .keyed("z", 3), .list(2, 4), .list(-1, 4)] {
      try parentReducer(&state, action)
    }
    #expect(state == Parent())
  }

  @Test func aRefusalUndoesTheReducersBeforeIt() {
    var state = 1
    #expect(throws: Oops()) { try Reducer.combine(adding, refusingNegatives)(&state, -1) }
    #expect(state == 1)
  }

  @Test func resetReturnsToTheDefault() async throws {
    let store = Store(Feature<Parent, ParentAction, Void>(reducer: parentReducer))
    try await store.send(.part(5))
    try await store.reset()
    #expect(await store.state == Parent())
  }
}
