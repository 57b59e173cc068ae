internal import Glibc

/// What a descriptor is ready for. Linux's `poll` and `epoll` use the same bits.
package struct Readiness: OptionSet, Sendable {
  package static let readable: Readiness = Readiness(rawValue: UInt32(POLLIN))
  package static let writable: Readiness = Readiness(rawValue: UInt32(POLLOUT))
  /// The other end has gone, or has failed. This is reported whether or not it was asked for.
  package static let hungUp: Readiness = Readiness(rawValue: UInt32(POLLHUP | POLLERR))

  package let rawValue: UInt32

  package init(rawValue: UInt32) {
    self.rawValue = rawValue
  }
}

/// One thing to wait for. Without a descriptor it keeps its place in a list, and is never ready.
package struct Interest: Sendable {
  fileprivate let descriptor: Descriptor?
  fileprivate let readiness: Readiness

  package static func reading(_ descriptor: Descriptor?) -> Interest {
    Interest(descriptor: descriptor, readiness: .readable)
  }

  package static func writing(_ descriptor: Descriptor?) -> Interest {
    Interest(descriptor: descriptor, readiness: .writable)
  }

  package static func hangUp(of descriptor: Descriptor?) -> Interest {
    Interest(descriptor: descriptor, readiness: [])
  }
}

extension Descriptor {
  /// Waits until the descriptor is ready, and says whether that happened in time.
  package func wait(for readiness: Readiness, milliseconds: Int? = nil) throws(SystemError) -> Bool
  {
    let interest = Interest(descriptor: self, readiness: readiness)
    return try Self.wait([interest], milliseconds: milliseconds)[0]
  }

  /// Waits until any of `interests` is ready or has hung up, and says for each whether it is.
  ///
  /// Without `milliseconds` it waits for as long as that takes.
  package static func wait(_ interests: [Interest], milliseconds: Int?) throws(SystemError)
    -> [Bool]
  {
    let noDescriptor: Int32 = -1
    let noTimeout: Int32 = -1
    var entries = interests.map { interest in
      pollfd(
        fd: interest.descriptor?.number ?? noDescriptor,
        events: Int16(interest.readiness.rawValue), revents: 0)
    }
    let timeout = milliseconds.map { Int32(clamping: max($0, 0)) } ?? noTimeout
    try attempt("wait") { poll(&entries, nfds_t(entries.count), timeout) }
    return entries.map { $0.revents != 0 }
  }
}
