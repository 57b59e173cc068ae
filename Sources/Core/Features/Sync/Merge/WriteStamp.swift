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

// A writer's name says what kind of write it made. `docs/reference/sync-format.md` lists the kinds.
extension WriteStamp {
  /// The writer of first versions, where it does not matter whether two are the same.
  static let anyone: String = "0"
  /// Stands between a writer's name and a number in the stamp of a write that yields.
  static let yieldMark: String = "~"
  /// Ends the writer of a value that is written again only to outlast a removal or a cancel.
  static let keptMark: String = ".kept"
  /// Ends the writer of a span that a merge has made from others.
  static let combinedMark: String = ".combined"
  /// A launch's name as a writer begins with this much of its machine's id.
  static let machinePrefixLength: Int = 6

  /// Whether it is of a record as a store first had it, and so depends on that record alone.
  var isOfFirstVersion: Bool { writer == Self.anyone || writer.utf8.count == String.digestLength }
  /// Whether somebody chose its value, which an undo or a merge only puts back.
  var isOfEdit: Bool { !isOfFirstVersion && !writer.contains(Self.yieldMark) && !isKept }
  var isKept: Bool { writer.hasSuffix(Self.keptMark) }
  var isCombined: Bool { writer.hasSuffix(Self.combinedMark) }
  var machinePrefix: Substring { writer.prefix(Self.machinePrefixLength) }

  func isFromSameMachine(as other: WriteStamp) -> Bool {
    machinePrefix == other.machinePrefix
  }
}

extension String {
  static let digestLength: Int = 12

  /// Twelve hexadecimal digits that stand for this text. They are in sync files, so they must
  /// never change.
  var digest: String { String(Identifier.derived(from: self).suffix(Self.digestLength)) }
}
