import Synchronization

/// An identity that is never issued twice, for one run of an effect or for one observer.
struct Ticket: Hashable, Sendable {
  private static let lastNumber: Atomic<Int> = Atomic(0)

  private let number: Int

  init() {
    number = Self.lastNumber.add(1, ordering: .relaxed).newValue
  }
}
