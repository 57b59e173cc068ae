import Glibc

/// A failed system call, or a place that cannot be trusted.
package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32
  package let description: String

  package init(_ attempt: String, code: Int32) {
    self.code = code
    description = "Cannot \(attempt): \(String(cString: strerror(code)))."
  }

  package init(message: String) {
    code = 0
    description = message
  }
}

/// Makes a system call, and throws if it fails.
@discardableResult
package func attempt<Value: BinaryInteger>(_ what: @autoclosure () -> String, _ call: () -> Value)
  throws(SystemError)
  -> Value
{
  try attempt(what(), unless: 0, call) ?? 0
}

/// Makes a system call, and returns `nil` if it fails with the `expected` error. `errno` and `EINTR` end here.
@discardableResult
package func attempt<Value: BinaryInteger>(
  _ what: @autoclosure () -> String, unless expected: Int32, _ call: () -> Value
) throws(SystemError) -> Value? {
  while true {
    let result = call()
    let code = errno
    if result >= 0 { return result }
    if code == expected { return nil }
    if code != EINTR { throw SystemError(what(), code: code) }
  }
}
