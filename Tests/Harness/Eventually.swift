import Glibc
import Posix

private let microsecondsBetweenTries: UInt32 = 5000

/// Waits for a condition. An error counts as "not yet", and is reported if the time runs out.
package func eventually(
  seconds: Int = 30, file: String = #fileID, line: Int = #line, _ condition: () throws -> Bool
) throws {
  try eventually(equals: true, seconds: seconds, file: file, line: line, condition)
}

/// Waits for a value to become `expected`. If the time runs out, the error has the last one seen.
package func eventually<Value: Equatable>(
  equals expected: Value, seconds: Int = 30, file: String = #fileID, line: Int = #line,
  _ read: () throws -> Value
) throws {
  let deadline = SystemClock.monotonic.milliseconds + seconds * 1000
  while true {
    let result = Result(catching: read)
    if case .success(expected) = result { return }
    guard SystemClock.monotonic.milliseconds < deadline else {
      throw HarnessError("\(file):\(line): waited for \(expected), but last saw \(result)")
    }
    usleep(microsecondsBetweenTries)
  }
}

/// Waits for a text to contain `part`. If the time runs out, the error has the last text seen.
package func eventually(
  contains part: String, file: String = #fileID, line: Int = #line, _ read: () throws -> String?
) throws {
  try eventually(file: file, line: line) {
    guard let text = try read() else { return false }
    guard text.contains(part) else { throw HarnessError("\"\(part)\" is not in: \(text)") }
    return true
  }
}
