internal import CLinux
internal import Glibc

/// Lets any thread wake one that waits on descriptors.
package struct Doorbell: Sendable {
  /// Readable from `ring` until `silence`.
  package let descriptor: Descriptor

  /// If no descriptor can be had, that shows as an error when one waits on it.
  package init() {
    descriptor = Descriptor(eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)))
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
