/// When a field was written, and by whom. Of two writes, the one with the greater stamp is shown.
///
/// The time only orders writes. It may be as wrong as any clock, and no stamp is ever refused.
struct WriteStamp: Hashable, Comparable, Sendable {
  /// Milliseconds since 1970.
  let time: Int
  /// Breaks ties. One writer's later write to a field has always replaced its earlier ones.
  let writer: String

  static func < (earlier: WriteStamp, later: WriteStamp) -> Bool {
    guard earlier.time == later.time else { return earlier.time < later.time }
    return earlier.writer.order(against: later.writer) < 0
  }
}

extension WriteStamp {
  /// As in `1772434800000-4be1a09c22f7d3`.
  var json: JSON { .string("\(time)-\(writer)") }

  init(json: JSON) throws {
    guard let (digits, writer) = json.string?.halves(at: "-"), let time = Int(digits) else {
      throw json.isNot("a stamp")
    }
    self.init(time: time, writer: writer)
  }
}

extension String {
  /// Twelve hexadecimal digits that stand for this text. They are in sync files, so they must
  /// never change.
  var digest: String { String(Identifier.derived(from: self).suffix(12)) }
}
