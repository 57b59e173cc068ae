import Glibc
import Posix

package struct HarnessError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// Waits for a condition. An error counts as "not yet", and is reported if the time runs out.
package func eventually(
  seconds: Int = 30, file: String = #fileID, line: Int = #line, _ condition: () throws -> Bool
) throws {
  let deadline = SystemClock.monotonic.milliseconds + seconds * 1000
  while true {
    let result = Result(catching: condition)
    if case .success(true) = result { return }
    guard SystemClock.monotonic.milliseconds < deadline else {
      throw HarnessError("\(file):\(line): it never came about: \(result)")
    }
    usleep(5000)
  }
}

final class TemporaryFolder {
  let path: String

  init() throws {
    var template = Array("/tmp/vigil-test-XXXXXX".utf8CString)
    guard
      let made = template.withUnsafeMutableBufferPointer({
        $0.baseAddress.flatMap { mkdtemp($0) }.map { String(cString: $0) }
      })
    else {
      throw HarnessError("No temporary folder can be made.")
    }
    path = made
  }

  deinit { _ = try? Process.wait(for: Process.spawn(["rm", "-rf", path])) }
}

/// Random numbers that are the same on every run.
package struct Seeded: RandomNumberGenerator {
  private var state: UInt64

  package init(_ seed: Int) { state = UInt64(seed) &* 0x9E37_79B9_7F4A_7C15 | 1 }

  package mutating func next() -> UInt64 {
    state ^= state << 13
    state ^= state >> 7
    state ^= state << 17
    return state
  }

  package mutating func number(below limit: Int) -> Int { Int.random(in: 0..<limit, using: &self) }
  package mutating func pick<Value>(_ values: [Value]) -> Value {
    values[number(below: values.count)]
  }
}
