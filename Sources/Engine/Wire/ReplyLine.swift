/// How the daemon begins a reply, and the shortcuts that this allows a client.
///
/// A reply may hold the whole store. A client that only prints it need not parse it, which takes
/// two fifths off an export. Where a shortcut finds nothing, the client parses the
/// line, so a daemon that orders its members differently is still understood.
package enum ReplyLine {
  private static let acceptance: [UInt8] = OpenObject(["ok": true]).bytes

  /// The first members of every reply that is not a refusal.
  package static func head(rev: Int) -> OpenObject {
    OpenObject(["ok": true, "rev": rev.json])
  }

  /// Whether the line begins like `head(rev:)`.
  package static func beginsAccepted(_ line: ArraySlice<UInt8>) -> Bool {
    line.starts(with: acceptance)
  }

  /// The text of the `value` in a reply to a `get` or a query that had no `ref`.
  package static func valueText(in line: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    guard beginsAccepted(line),
      let fromRev = text(after: "rev", in: line.dropFirst(acceptance.count)),
      let fromValue = text(after: "value", in: fromRev.drop(while: \.isDigit))
    else { return nil }
    let withoutClosingBrace = fromValue.dropLast()
    return withoutClosingBrace
  }

  /// What follows `,"key":`, if the text begins with that.
  private static func text(after key: String, in text: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    var prefix: [UInt8] = [.ascii(",")]
    prefix.append(key: key)
    return text.starts(with: prefix) ? text.dropFirst(prefix.count) : nil
  }
}
