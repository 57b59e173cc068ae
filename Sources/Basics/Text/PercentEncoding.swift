extension String {
  /// For a URL, unless `isSafe` says otherwise.
  package func percentEncoded(keeping isSafe: ((Unicode.Scalar) -> Bool)? = nil) -> String {
    escaping { scalar in
      let isUnreserved =
        scalar.isASCII
        && (UInt8.ascii(scalar).isLetter || UInt8.ascii(scalar).isDigit
          || "-._~".unicodeScalars.contains(scalar))
      guard scalar == "%" || !(isSafe?(scalar) ?? isUnreserved) else { return nil }
      return String(scalar).utf8.map { "%" + Int($0).padded(2, radix: 16).uppercased() }.joined()
    }
  }

  /// A `%` that begins no escape stays as it is.
  package var percentDecoded: String {
    var (rest, bytes) = (Array(utf8)[...], [UInt8]())
    while let byte = rest.popFirst() {
      let escaped =
        byte == .ascii("%") && rest.count >= 2
        ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
      bytes.append(escaped ?? byte)
      if escaped != nil { rest.removeFirst(2) }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
