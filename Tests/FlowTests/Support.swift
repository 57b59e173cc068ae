import Flow
import Synchronization

// Most tests use a counter: its state is a number, and an action is a number to add.

struct Oops: Error, Equatable {}

let adding: Reducer<Int, Int> = Reducer { count, step in count += step }

/// Refuses only after it has changed the count, so that a missing rollback would show.
let refusingNegatives: Reducer<Int, Int> = Reducer(refusing: { count, step in
  count += step
  if count < 0 { throw Oops() }
})

let counter: Feature<Int, Int, Void> = Feature(initial: 0, reducer: refusingNegatives)

/// Collects values from closures that may run on any thread.
final class Recorder<Value: Sendable>: Sendable {
  private let values: Mutex<[Value]> = Mutex([])

  var all: [Value] {
    values.withLock { values in values }
  }

  func add(_ value: Value) {
    values.withLock { values in values.append(value) }
  }
}
