extension JSON {
  /// How deeply arrays and objects may nest.
  package static let nestingLimit: Int = 64

  /// Reads JSON text.
  public init(parsing text: String) throws {
    try self.init(parsing: Array(text.utf8)[...])
  }

  package init(
    parsing bytes: ArraySlice<UInt8>, valueLimit: Int = .max, depthLimit: Int = JSON.nestingLimit
  ) throws {
    self = try bytes.withUnsafeBufferPointer {
      try JSON(parsing: $0, valueLimit: valueLimit, depthLimit: depthLimit)
    }
  }

  package init(
    parsing bytes: UnsafeBufferPointer<UInt8>, valueLimit: Int = .max,
    depthLimit: Int = JSON.nestingLimit
  )
    throws
  {
    var parser = JSONParser(
      bytes: bytes, valueLimit: valueLimit, valuesLeft: valueLimit, depthLimit: depthLimit)
    self = try parser.value(depth: 0)
    guard parser.peek() == nil else { throw parser.fault("nothing more") }
  }
}

/// A strict RFC 8259 reader.
private struct JSONParser {
  let bytes: UnsafeBufferPointer<UInt8>
  let valueLimit: Int
  var valuesLeft: Int
  let depthLimit: Int
  var position: Int = 0

  func fault(_ expected: String) -> Refusal {
    let place = position < bytes.count ? "at byte \(position + 1)" : "at the end"
    return Refusal(.badRequest, "Not valid JSON: expected \(expected) \(place).")
  }

  mutating func peek() -> UInt8? {
    while position < bytes.count {
      let byte = bytes[position]
      guard byte.isBlank else { return byte }
      position += 1
    }
    return nil
  }

  mutating func value(depth: Int) throws -> JSON {
    valuesLeft -= 1
    guard valuesLeft >= 0 else {
      throw Refusal(.tooLarge, "The JSON holds more than \(valueLimit) values.")
    }
    switch peek() {
    case .ascii("{"): return try object(depth: deeper(depth))
    case .ascii("["): return try array(depth: deeper(depth))
    case .ascii("\""): return .string(try string())
    case .ascii("t"): return try word("true", true)
    case .ascii("f"): return try word("false", false)
    case .ascii("n"): return try word("null", .null)
    default: return try number()
    }
  }

  private mutating func deeper(_ depth: Int) throws -> Int {
    guard depth < depthLimit else {
      throw Refusal(.tooLarge, "The JSON's nesting is deeper than \(depthLimit) levels.")
    }
    position += 1
    return depth + 1
  }

  /// Takes the next byte, not counting blanks, if it is `symbol`.
  private mutating func take(_ symbol: Unicode.Scalar) -> Bool {
    peek() != nil && takeAdjacent(symbol)
  }

  private mutating func takeAdjacent(_ symbol: Unicode.Scalar) -> Bool {
    guard position < bytes.count, bytes[position] == .ascii(symbol) else { return false }
    position += 1
    return true
  }

  private mutating func object(depth: Int) throws -> JSON {
    var members = JSONObject(capacity: depth == 1 ? 10 : 0)
    if take("}") { return .object(members) }
    repeat {
      guard peek() == .ascii("\"") else { throw fault("a key in double quotes") }
      let key = try string()
      guard take(":") else { throw fault("a colon") }
      members[key] = try value(depth: depth)
    } while take(",")
    guard take("}") else { throw fault("a comma or }") }
    return .object(members)
  }

  private mutating func array(depth: Int) throws -> JSON {
    var elements: [JSON] = []
    if take("]") { return .array(elements) }
    repeat { elements.append(try value(depth: depth)) } while take(",")
    guard take("]") else { throw fault("a comma or ]") }
    return .array(elements)
  }

  private mutating func word(_ spelling: String, _ value: JSON) throws -> JSON {
    guard bytes[position...].starts(with: spelling.utf8) else { throw fault("a value") }
    position += spelling.utf8.count
    return value
  }

  private mutating func digits() throws {
    let start = position
    while position < bytes.count, bytes[position].isDigit { position += 1 }
    guard position > start else { throw fault("a value") }
  }

  private mutating func number() throws -> JSON {
    let start = position
    _ = takeAdjacent("-")
    if !takeAdjacent("0") { try digits() }
    if takeAdjacent(".") { try digits() }
    if takeAdjacent("e") || takeAdjacent("E") {
      _ = takeAdjacent("+") || takeAdjacent("-")
      try digits()
    }
    let text = String(
      decoding: UnsafeBufferPointer(rebasing: bytes[start..<position]), as: UTF8.self)
    if let whole = Int(text) { return .int(whole) }
    guard let real = Double(text), real.isFinite else { throw fault("a smaller number") }
    return .double(real)
  }

  private mutating func string() throws -> String {
    let (first, end) = (position + 1, bytes.endOfPlainText(from: position + 1))
    if end < bytes.count, bytes[end] == .ascii("\"") {
      position = end + 1
      return String(decoding: UnsafeBufferPointer(rebasing: bytes[first..<end]), as: UTF8.self)
    }
    position = first
    var unescaped: [UInt8] = []
    while true {
      let start = position
      while position < bytes.count, !bytes[position].needsJSONEscape { position += 1 }
      let run = UnsafeBufferPointer(rebasing: bytes[start..<position])
      if takeAdjacent("\"") {
        let text =
          unescaped.isEmpty
          ? String(validating: run, as: UTF8.self)
          : String(validating: unescaped + run, as: UTF8.self)
        guard let text else { throw fault("UTF-8 in the text that ends") }
        return text
      }
      guard takeAdjacent("\\") else {
        throw fault("a closing quote or an escaped control character")
      }
      unescaped += run
      UTF8.encode(try escape()) { unescaped.append($0) }
    }
  }

  private mutating func escape() throws -> Unicode.Scalar {
    if takeAdjacent("n") { return "\n" }
    if takeAdjacent("t") { return "\t" }
    if takeAdjacent("r") { return "\r" }
    if takeAdjacent("b") { return "\u{8}" }
    if takeAdjacent("f") { return "\u{C}" }
    for literal in "\"\\/".unicodeScalars where takeAdjacent(literal) { return literal }
    var code = try codeUnit()
    if (0xD800..<0xDC00).contains(code), takeAdjacent("\\") {
      let low = try codeUnit()
      if (0xDC00..<0xE000).contains(low) { code = 0x10000 + (code - 0xD800) << 10 + (low - 0xDC00) }
    }
    guard let scalar = Unicode.Scalar(code) else { throw fault("a whole surrogate pair") }
    return scalar
  }

  private mutating func codeUnit() throws -> UInt32 {
    guard takeAdjacent("u"), position + 4 <= bytes.count, bytes[position] != .ascii("+"),
      bytes[position] != .ascii("-"),
      let code = UInt32(String(decoding: bytes[position..<position + 4], as: UTF8.self), radix: 16)
    else { throw fault("an escape such as \\n or \\u00e9") }
    position += 4
    return code
  }
}
