extension JSON {
  /// How deeply arrays and objects may nest. The parser recurses, so this bounds its stack.
  package static let nestingLimit: Int = 64

  /// Reads JSON text.
  public init(parsing text: String) throws {
    try self.init(parsing: ArraySlice(text.utf8))
  }

  /// Reads JSON in UTF-8. `valueLimit` bounds the memory that the result takes.
  package init(parsing bytes: ArraySlice<UInt8>, valueLimit: Int = .max) throws {
    self = try bytes.withUnsafeBufferPointer { buffer in
      try JSON(parsing: buffer, valueLimit: valueLimit)
    }
  }

  /// Reads JSON in UTF-8 from memory that somebody else owns. The result keeps no part of it.
  package init(parsing bytes: UnsafeBufferPointer<UInt8>, valueLimit: Int = .max) throws {
    var parser = JSONParser(bytes, valueLimit: valueLimit)
    self = try parser.document()
  }

  /// Reads a JSON array an element at a time, so that a long one is never held as a whole.
  package static func forEachElement(in bytes: [UInt8], _ body: (JSON) -> Void) throws {
    try bytes.withUnsafeBufferPointer { buffer in
      var parser = JSONParser(buffer, valueLimit: .max)
      try parser.arrayDocument(body)
    }
  }
}

/// A strict RFC 8259 reader, by recursive descent.
///
/// Each method that is named for a part of the grammar reads that part at `position`, and leaves
/// `position` just after it. On bad input it throws a refusal that says what was expected where.
private struct JSONParser {
  private let bytes: UnsafeBufferPointer<UInt8>
  private let valueLimit: Int
  private var valueCount: Int = 0
  private var position: Int = 0

  init(_ bytes: UnsafeBufferPointer<UInt8>, valueLimit: Int) {
    self.bytes = bytes
    self.valueLimit = valueLimit
  }

  mutating func document() throws -> JSON {
    let document = try value(depth: 0)
    skipBlanks()
    guard current == nil else { throw expected("nothing more") }
    return document
  }

  mutating func arrayDocument(_ body: (JSON) -> Void) throws {
    skipBlanks()
    guard current == .ascii("[") else { throw expected("[") }
    try elements(depth: 1, body)
    skipBlanks()
    guard current == nil else { throw expected("nothing more") }
  }

  // MARK: Values

  /// `depth` is the number of arrays and objects around the value.
  private mutating func value(depth: Int) throws -> JSON {
    valueCount += 1
    guard valueCount <= valueLimit else {
      throw Refusal(.tooLarge, "The JSON holds more than \(valueLimit) values.")
    }
    skipBlanks()
    switch current {
    case .ascii("{"): return try object(depth: depth + 1)
    case .ascii("["): return try array(depth: depth + 1)
    case .ascii("\""): return .string(try string())
    case .ascii("t"): return try keyword("true", meaning: true)
    case .ascii("f"): return try keyword("false", meaning: false)
    case .ascii("n"): return try keyword("null", meaning: .null)
    default: return try number()
    }
  }

  private mutating func object(depth: Int) throws -> JSON {
    try openingBracket(depth: depth)
    var members = JSONObject()
    if takeAfterBlanks("}") { return .object(members) }
    repeat {
      skipBlanks()
      guard current == .ascii("\"") else { throw expected("a key in double quotes") }
      let key = try string()
      guard takeAfterBlanks(":") else { throw expected("a colon") }
      members[key] = try value(depth: depth)
    } while takeAfterBlanks(",")
    guard takeAfterBlanks("}") else { throw expected("a comma or }") }
    return .object(members)
  }

  private mutating func array(depth: Int) throws -> JSON {
    var list: [JSON] = []
    try elements(depth: depth) { element in list.append(element) }
    return .array(list)
  }

  private mutating func elements(depth: Int, _ body: (JSON) -> Void) throws {
    try openingBracket(depth: depth)
    if takeAfterBlanks("]") { return }
    repeat {
      body(try value(depth: depth))
    } while takeAfterBlanks(",")
    guard takeAfterBlanks("]") else { throw expected("a comma or ]") }
  }

  private mutating func openingBracket(depth: Int) throws {
    guard depth <= JSON.nestingLimit else {
      throw Refusal(.tooLarge, "The JSON's nesting is deeper than \(JSON.nestingLimit) levels.")
    }
    position += 1
  }

  private mutating func keyword(_ spelling: String, meaning: JSON) throws -> JSON {
    guard bytes[position...].starts(with: spelling.utf8) else { throw expected("a value") }
    position += spelling.utf8.count
    return meaning
  }

  // MARK: Numbers

  private mutating func number() throws -> JSON {
    let start = position
    skip("-")
    // No digit may follow a leading zero.
    if !take("0") { try digits() }
    if take(".") { try digits() }
    if take("e") || take("E") {
      if !take("+") { skip("-") }
      try digits()
    }

    let text = String(decoding: bytes(from: start), as: UTF8.self)
    if let whole = Int(text) { return .int(whole) }
    guard let real = Double(text), real.isFinite else { throw expected("a smaller number") }
    return .double(real)
  }

  private mutating func digits() throws {
    let start = position
    while let byte = current, byte.isDigit {
      position += 1
    }
    guard position > start else { throw expected("a value") }
  }

  // MARK: Strings

  private mutating func string() throws -> String {
    skip("\"")
    let start = position

    // Most text is plain ASCII. Not validating that takes over a tenth off a launch.
    position = bytes.endOfPlainText(from: start)
    let plain = bytes(from: start)
    if take("\"") { return String(decoding: plain, as: UTF8.self) }

    skipLiteralBytes()
    let literal = bytes(from: start)
    if take("\"") { return try validated(literal) }

    var unescaped = Array(literal)
    repeat {
      guard take("\\") else { throw expected("a closing quote or an escaped control character") }
      UTF8.encode(try escape()) { unescaped.append($0) }
      let afterEscape = position
      skipLiteralBytes()
      unescaped += bytes(from: afterEscape)
    } while !take("\"")
    return try validated(unescaped)
  }

  /// Moves to the next quote, backslash or control character.
  private mutating func skipLiteralBytes() {
    while let byte = current, !byte.needsJSONEscape {
      position += 1
    }
  }

  private func validated(_ utf8: some Sequence<UInt8>) throws -> String {
    guard let text = String(validating: utf8, as: UTF8.self) else {
      throw expected("UTF-8 in the text that ends")
    }
    return text
  }

  /// What follows a backslash.
  private mutating func escape() throws -> Unicode.Scalar {
    if take("n") { return "\n" }
    if take("t") { return "\t" }
    if take("r") { return "\r" }
    if take("b") { return "\u{8}" }
    if take("f") { return "\u{C}" }
    if take("\"") { return "\"" }
    if take("\\") { return "\\" }
    if take("/") { return "/" }
    return try unicodeEscape()
  }

  /// One UTF-16 code unit, or the two that make up a scalar above U+FFFF.
  private mutating func unicodeEscape() throws -> Unicode.Scalar {
    let first = try codeUnit()
    if let scalar = Unicode.Scalar(first) { return scalar }

    if UTF16.isLeadSurrogate(first), take("\\") {
      var pair = [first, try codeUnit()].makeIterator()
      var decoder = UTF16()
      if case .scalarValue(let scalar) = decoder.decode(&pair) { return scalar }
    }
    throw expected("a whole surrogate pair")
  }

  /// A `u` and four hexadecimal digits.
  private mutating func codeUnit() throws -> UInt16 {
    let width = 4
    if take("u") {
      let digits = bytes[position...].prefix(width)
      // `UInt16.init` alone would also take a sign.
      if digits.count == width, digits.allSatisfy({ $0.lowercased.isLowercaseHexDigit }),
        let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16)
      {
        position += width
        return unit
      }
    }
    throw expected("an escape such as \\n or \\u00e9")
  }

  // MARK: Moving through the bytes

  /// The byte at `position`, or `nil` at the end.
  private var current: UInt8? { position < bytes.count ? bytes[position] : nil }

  /// What has been read since `start`.
  private func bytes(from start: Int) -> UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(rebasing: bytes[start..<position])
  }

  /// Takes `symbol` if it is the very next byte, and says whether it did.
  private mutating func take(_ symbol: Unicode.Scalar) -> Bool {
    guard current == .ascii(symbol) else { return false }
    position += 1
    return true
  }

  private mutating func takeAfterBlanks(_ symbol: Unicode.Scalar) -> Bool {
    skipBlanks()
    return take(symbol)
  }

  private mutating func skip(_ symbol: Unicode.Scalar) {
    _ = take(symbol)
  }

  private mutating func skipBlanks() {
    while let byte = current, byte.isBlank {
      position += 1
    }
  }

  private func expected(_ what: String) -> Refusal {
    let place = position < bytes.count ? "at byte \(position + 1)" : "at the end"
    return Refusal(.badRequest, "Not valid JSON: expected \(what) \(place).")
  }
}
