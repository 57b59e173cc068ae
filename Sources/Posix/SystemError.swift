internal import Glibc

/// A value of `errno`.
package struct ErrorNumber: RawRepresentable, Equatable, Sendable, CustomStringConvertible {
  package static let brokenPipe: ErrorNumber = ErrorNumber(rawValue: EPIPE)
  package static let connectionRefused: ErrorNumber = ErrorNumber(rawValue: ECONNREFUSED)
  package static let connectionReset: ErrorNumber = ErrorNumber(rawValue: ECONNRESET)

  package let rawValue: Int32

  package init(rawValue: Int32) {
    self.rawValue = rawValue
  }

  /// Whether this process, or the whole system, can open no more files.
  package var isOutOfDescriptors: Bool { rawValue == EMFILE || rawValue == ENFILE }

  /// The C library's words for it, such as "Permission denied".
  package var description: String { String(cString: strerror(rawValue)) }
}

/// A failed system call, or a place on this machine that cannot be used.
package struct SystemError: Error, CustomStringConvertible {
  /// Why the call failed, or `nil` if no call did.
  package let code: ErrorNumber?
  package let description: String

  /// Makes the error "Cannot `activity`: reason."
  package init(_ activity: String, code: ErrorNumber) {
    self.code = code
    description = "Cannot \(activity): \(code)."
  }

  package init(message: String) {
    code = nil
    description = message
  }

  /// The same failure, told as a failure of a larger activity.
  package func describing(_ activity: String) -> SystemError {
    guard let code else { return self }
    return SystemError(activity, code: code)
  }
}

/// Makes a system call, and throws if it fails. A call that a signal interrupts is made again.
@discardableResult
package func attempt<Value: BinaryInteger>(
  _ activity: @autoclosure () -> String, _ call: () -> Value
) throws(SystemError) -> Value {
  while true {
    let result = call()
    if result >= 0 { return result }
    let code = errno
    if code != EINTR { throw SystemError(activity(), code: ErrorNumber(rawValue: code)) }
  }
}

/// Makes a system call like `attempt(_:_:)`, but returns `nil` for the `expected` error.
@discardableResult
func attempt<Value: BinaryInteger>(
  _ activity: @autoclosure () -> String, unless expected: Int32, _ call: () -> Value
) throws(SystemError) -> Value? {
  while true {
    let result = call()
    if result >= 0 { return result }
    let code = errno
    if code == expected { return nil }
    if code != EINTR { throw SystemError(activity(), code: ErrorNumber(rawValue: code)) }
  }
}
