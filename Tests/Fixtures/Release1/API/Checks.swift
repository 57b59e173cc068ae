import Glibc

/// An error of this program's own, which the libraries must pass on unchanged.
struct Mishap: Error, Equatable {}

/// Ends the program, saying which check failed.
func fail(_ message: String, file: String = #fileID, line: Int = #line) -> Never {
  print("\(file):\(line): \(message)")
  exit(EXIT_FAILURE)
}

func check(_ condition: Bool, file: String = #fileID, line: Int = #line) {
  if !condition {
    fail("The condition is false.", file: file, line: line)
  }
}

func check<Value: Equatable>(
  _ actual: Value, is expected: Value, file: String = #fileID, line: Int = #line
) {
  if actual != expected {
    fail("Expected \(expected), but found \(actual).", file: file, line: line)
  }
}

/// Checks a property's value and its exact type. A key path allows no conversion, not even to an
/// optional, so this compiles only while the property has the type that `expected` is given.
func check<Root, Value: Equatable>(
  _ root: Root, _ property: KeyPath<Root, Value>, is expected: Value,
  file: String = #fileID, line: Int = #line
) {
  check(root[keyPath: property], is: expected, file: file, line: line)
}

func unwrap<Value>(_ value: Value?, file: String = #fileID, line: Int = #line) -> Value {
  guard let value else {
    fail("Expected a value, but found nil.", file: file, line: line)
  }
  return value
}

/// Checks that `body` throws an error of this type, and returns the error.
@discardableResult
func checkThrows<Failure: Error, Value>(
  _: Failure.Type, file: String = #fileID, line: Int = #line, _ body: () throws -> Value
) -> Failure {
  do {
    _ = try body()
  } catch let failure as Failure {
    return failure
  } catch {
    fail("Expected \(Failure.self), but caught \(error).", file: file, line: line)
  }
  fail("Expected \(Failure.self), but nothing was thrown.", file: file, line: line)
}

/// Checks that the asynchronous `body` throws an error of this type, and returns the error.
@discardableResult
func checkAsyncThrows<Failure: Error, Value>(
  _ type: Failure.Type, file: String = #fileID, line: Int = #line, _ body: () async throws -> Value
) async -> Failure {
  let result: Result<Value, any Error>
  do {
    result = .success(try await body())
  } catch {
    result = .failure(error)
  }
  return checkThrows(type, file: file, line: line) { try result.get() }
}
