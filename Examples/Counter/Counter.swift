import Flow

/// What the user can ask for. The raw value is the line to type.
enum CounterAction: String {
  case increment = "+"
  case decrement = "-"
}

/// The smallest feature: its state is a number, and it has no effects and no dependencies.
let counter: Feature<Int, CounterAction, Void> = Feature(
  initial: 0,
  reducer: Reducer { count, action in
    switch action {
    case .increment:
      count += 1
    case .decrement:
      count -= 1
    }
  })
