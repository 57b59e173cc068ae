extension String {
  /// The text with `%XX` for each byte of a scalar that is not safe.
  ///
  /// Without `isSafe`, it keeps what may stand anywhere in a URL. A `%` is always encoded.
  package func percentEncoded(keeping isSafe: ((Unicode.Scalar) -> Bool)? = nil) -> String {
    escaping { scalar in
      let isKept = isSafe?(scalar) ?? scalar.isUnreservedInURL
      if isKept, scalar != "%" { return nil }
      let escapes = String(scalar).utf8.map { byte in
        "%" + Int(byte).padded(2, radix: 16).uppercased()
      }
      return escapes.joined()
    }
  }

  /// The text with each `%XX` as its byte. A `%` that begins no escape stays as it is.
  package var percentDecoded: String {
    var rest = Array(utf8)[...]
    var decoded: [UInt8] = []
    while let byte = rest.popFirst() {
      let digits = rest.prefix(2)
      if byte == .ascii("%"), digits.count == 2,
        let escaped = UInt8(String(decoding: digits, as: UTF8.self), radix: 16)
      {
        decoded.append(escaped)
        rest.removeFirst(digits.count)
      } else {
        decoded.append(byte)
      }
    }
    return String(decoding: decoded, as: UTF8.self)
  }
}

extension Unicode.Scalar {
  /// Whether RFC 3986 gives this no special meaning in any part of a URL.
  fileprivate var isUnreservedInURL: Bool {
    guard isASCII else { return false }
    let byte = UInt8.ascii(self)
    return byte.isLetter || byte.isDigit || "-._~".utf8.contains(byte)
  }
}
