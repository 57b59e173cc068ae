import Flow
import Testing

struct ReducerTests {
  @Test(arguments: [
    (ParentAction.part(1), Parent(part: 1, optional: 10)),
    (.optional(2), Parent(optional: 12)),
    (.keyed("b", 3), Parent(optional: 10, keyed: ["a": 0, "b": 3])),
    (.list(1, 4), Parent(optional: 10, list: [0, 4])),
  ])
  func aLiftedReducerChangesOnlyItsChild(action: ParentAction, expected: Parent) throws {
    var state = Parent(optional: 10)
    try parentReducer(&state, action)
    #expect(state == expected)
  }

  @Test(arguments: [ParentAction.optional(2), .keyed("z", 3), .list(2, 4), .list(-1, 4)])
  func anActionForAChildThatIsNotThereIsIgnored(action: ParentAction) throws {
    var state = Parent()
    try parentReducer(&state, action)
    #expect(state == Parent())
  }

  @Test func aRefusalUndoesTheReducersBeforeIt() {
    let combined = Reducer.combine(adding, refusingNegatives)
    var count = 1
    #expect(throws: Oops()) { try combined(&count, -1) }
    #expect(count == 1)
  }
}
