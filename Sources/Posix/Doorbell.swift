internal import CLinux
internal import Glibc

/// Lets any thread wake one that waits on descriptors.
package struct Doorbell: Sendable {
  /// Readable from `ring` until `silence`.
  package let descriptor: Descriptor

  package init() throws {
    let number = try attempt("create a doorbell") { eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)) }
    descriptor = Descriptor(number)
  }

  /// This can fail only if the bell is already ringing.
  package func ring() {
    eventfd_write(descriptor.number, 1)
  }

  /// This can fail only if the bell is already silent.
  package func silence() {
    var rings: eventfd_t = 0
    eventfd_read(descriptor.number, &rings)
  }
}
