internal import CLinux
internal import Glibc

/// Watches many descriptors at once, with Linux's `epoll`.
///
/// Its own descriptor is readable while any of them is ready, so it fits inside an event loop.
package final class Poller {
  /// A descriptor that is ready.
  package struct Event {
    package let descriptorNumber: Int32
    package let readiness: Readiness
  }

  /// The most that one call of `readyEvents` returns. The rest come with the next.
  private static let batchSize: Int = 256

  package let descriptor: Descriptor
  private var buffer: [epoll_event] = Array(repeating: epoll_event(), count: batchSize)

  package init() throws {
    let number = try attempt("create a poller") { epoll_create1(Int32(EPOLL_CLOEXEC)) }
    descriptor = Descriptor(number)
  }

  package func add(_ watched: Descriptor, for readiness: Readiness) throws {
    try control(EPOLL_CTL_ADD, watched, readiness)
  }

  package func update(_ watched: Descriptor, for readiness: Readiness) throws {
    try control(EPOLL_CTL_MOD, watched, readiness)
  }

  package func remove(_ watched: Descriptor) throws {
    try control(EPOLL_CTL_DEL, watched, [])
  }

  /// The descriptors that are ready now. It does not wait.
  package func readyEvents() throws -> [Event] {
    let count = try attempt("poll") {
      epoll_wait(descriptor.number, &buffer, Int32(Self.batchSize), 0)
    }
    return buffer.prefix(Int(count)).map { event in
      Event(descriptorNumber: event.data.fd, readiness: Readiness(rawValue: event.events))
    }
  }

  private func control(_ operation: Int32, _ watched: Descriptor, _ readiness: Readiness) throws {
    var event = epoll_event(events: readiness.rawValue, data: epoll_data_t(fd: watched.number))
    try attempt("poll a descriptor") {
      epoll_ctl(descriptor.number, operation, watched.number, &event)
    }
  }
}
