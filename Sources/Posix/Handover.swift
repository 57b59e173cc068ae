import Synchronization

/// Passes a value into a closure that outlives its use, without that closure keeping the value alive.
package final class Handover<Value: Sendable>: Sendable {
  private let value: Mutex<Value?>

  package init(_ value: Value) { self.value = Mutex(value) }

  package func take() -> Value? { value.withLock { $0.take() } }
}
