import Flow

enum CounterAction: String {
  case increment = "+"
  case decrement = "-"
}

let counter: Feature<Int, CounterAction, Void> = Feature(
  initial: 0,
  reducer: Reducer { count, action in count += action == .increment ? 1 : -1 })
