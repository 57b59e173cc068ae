import Flow

private struct Board: DefaultState, Equatable {
  var total: Int = 0
  var bonus: Int? = 0
  var byName: [String: Int] = ["ada": 0]
  var byRow: [Int] = [0]
}

private enum BoardAction: Equatable {
  case total(Int)
  case bonus(Int)
  case named(String, Int)
  case row(Int, Int)
}

private typealias BoardScope = Scope<Board, BoardAction, Int, Int>

private let totalScope: BoardScope = .part(
  \.total,
  extract: { (action: BoardAction) -> Int? in
    guard case .total(let step) = action else { return nil }
    return step
  },
  embed: { (step: Int) -> BoardAction in .total(step) })

private let bonusScope: BoardScope = .optional(
  \.bonus,
  extract: { (action: BoardAction) -> Int? in
    guard case .bonus(let step) = action else { return nil }
    return step
  },
  embed: { (step: Int) -> BoardAction in .bonus(step) })

private let nameScope: BoardScope = .key(
  \.byName,
  extract: { (action: BoardAction) -> (String, Int)? in
    guard case .named(let name, let step) = action else { return nil }
    return (name, step)
  },
  embed: { (name: String, step: Int) -> BoardAction in .named(name, step) })

private let rowScope: BoardScope = .index(
  \.byRow,
  extract: { (action: BoardAction) -> (Int, Int)? in
    guard case .row(let row, let step) = action else { return nil }
    return (row, step)
  },
  embed: { (row: Int, step: Int) -> BoardAction in .row(row, step) })

private let boardReducer: Reducer<Board, BoardAction> = .combine(
  adding.lifted(to: totalScope), adding.lifted(to: bonusScope),
  adding.lifted(to: nameScope), adding.lifted(to: rowScope))

func checkReducers() throws {
  try checkApplyingAndRefusing()
  try checkScopes()
  try checkFeatures()
}

private func checkApplyingAndRefusing() throws {
  var count: Int = 0
  try adding(&count, 1)
  try adding.callAsFunction(&count, 2)
  check(count, is: 3)

  checkThrows(Mishap.self) { try addingUnlessNegative(&count, -4) }
  check(count, is: 3)

  let twice: Reducer<Int, Int> = Reducer.combine(adding, addingUnlessNegative)
  try twice(&count, 1)
  check(count, is: 5)
  checkThrows(Mishap.self) { try twice(&count, -3) }
  check(count, is: 5)
}

private func checkScopes() throws {
  var board: Board = Board()
  for action: BoardAction in [.total(1), .bonus(2), .named("ada", 3), .row(0, 4)] {
    try boardReducer(&board, action)
  }
  check(board, is: Board(total: 1, bonus: 2, byName: ["ada": 3], byRow: [4]))

  // An action for a child that is not there is ignored.
  board.bonus = nil
  let before: Board = board
  for action: BoardAction in [.bonus(1), .named("nobody", 1), .row(1, 1)] {
    try boardReducer(&board, action)
  }
  check(board, is: before)
}

private func checkFeatures() throws {
  func makeDefault<Value: DefaultState>(_: Value.Type) -> Value { Value() }

  let plain: Feature<Board, BoardAction, Void> = Feature(reducer: boardReducer)
  check(plain, \.initial, is: makeDefault(Board.self))
  let spelledOut: Feature<Board, BoardAction, Void> = Feature(
    reducer: boardReducer, middlewares: [], feedbacks: [])
  check(spelledOut, \.roundLimit, is: 5 as Int)

  var feature: CounterFeature = Feature(initial: 1, reducer: adding, middlewares: [], feedbacks: [])
  feature.initial = 2
  feature.reducer = addingUnlessNegative
  feature.middlewares = [Middleware { _, _, _ in nil }]
  feature.feedbacks = []
  feature.roundLimit = 9

  let reducer: Reducer<Int, Int> = feature.reducer
  let middlewares: [Middleware<Int, Int, Void>] = feature.middlewares
  let feedbacks: [Feedback<Int, Int, Void>] = feature.feedbacks
  var count: Int = feature.initial
  try reducer(&count, 1)
  check(count, is: 3)
  check(middlewares.count, is: 1)
  check(feedbacks.isEmpty)
  check(feature, \.roundLimit, is: 9 as Int)
}

/// A child's middleware answers to its own place in the parent, with dependencies of its own.
func checkLiftedMiddleware() async throws {
  let child: Middleware<Int, Int, Int> = Middleware(
    when: { (step: Int) -> Bool in step == 1 },
    effect: { (_: Int, _: Int, reward: Int) async -> Int? in reward })
  let lifted: Middleware<Board, BoardAction, String> = child.lifted(
    to: nameScope, dependencies: { (word: String) -> Int in word.count })
  let store: Store<Board, BoardAction, String> = Store(
    Feature(reducer: boardReducer, middlewares: [lifted]), dependencies: "four")

  try await store.perform(.named("ada", 1))
  check(await store.state.byName, is: ["ada": 5])
}
