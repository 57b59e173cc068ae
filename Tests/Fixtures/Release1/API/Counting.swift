import Flow
import Synchronization

// Most checks of Flow use a counter: its state is a number, and an action is a number to add.

typealias CounterFeature = Feature<Int, Int, Void>
typealias CounterStore = Store<Int, Int, Void>
typealias CounterMiddleware = Middleware<Int, Int, Void>

let adding: Reducer<Int, Int> = Reducer { (count: inout Int, step: Int) in
  count += step
}

/// Refuses only after it has changed the count, so that a missing rollback would show.
let addingUnlessNegative: Reducer<Int, Int> = Reducer(refusing: { (count: inout Int, step: Int) in
  count += step
  if count < 0 {
    throw Mishap()
  }
})

let counter: CounterFeature = Feature(initial: 0, reducer: addingUnlessNegative)

/// Collects values from closures that may run on any thread.
final class Recorder<Value: Sendable>: Sendable {
  private let recorded: Mutex<[Value]> = Mutex([])

  var values: [Value] {
    recorded.withLock { values in values }
  }

  func record(_ value: Value) {
    recorded.withLock { values in values.append(value) }
  }
}
