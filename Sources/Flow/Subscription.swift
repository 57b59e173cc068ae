import Synchronization

/// Keeps a callback subscribed, or a sequence bound, until it is cancelled or dropped.
public final class Subscription: Sendable {
  /// Is `nil` once it has run, so that it runs only once.
  private let onCancel: Mutex<(@Sendable () -> Void)?>

  init(onCancel: @escaping @Sendable () -> Void) {
    self.onCancel = Mutex(onCancel)
  }

  deinit {
    cancel()
  }

  /// Ends the subscription and frees what it holds. It may be called from anywhere, and again.
  public func cancel() {
    let pending = onCancel.withLock { onCancel in onCancel.take() }
    pending?()
  }
}
