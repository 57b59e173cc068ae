/// One measurement: a weight, a glass of water, or a number under any other name.
///
/// It is not called `Measurement`, which would clash in a program that imports Foundation.
public struct Reading: Sendable, Identifiable, Equatable {
  /// Its UUID.
  public package(set) var id: String
  /// Its number, for people to type. It is zero until the reading is added to a state.
  public package(set) var number: Int = 0
  /// What was measured, such as `weight`. Names that differ only in letter case are one kind.
  public internal(set) var kind: String
  /// When it was measured.
  public internal(set) var at: Instant
  /// The value, in the unit in which it was given.
  public internal(set) var value: Double
  /// `kg`, `lb` or `st` for weight, and `ml`, `l` or `oz` for water. Other kinds have any, or none.
  public internal(set) var unit: String?
  /// The user's note.
  public internal(set) var note: String?
  /// Seconds east of UTC where it was measured.
  public internal(set) var offset: Int = 0
  /// When it was last corrected, which tells the newer of two versions.
  var altered: Instant?

  /// Compares every field, and text by its bytes.
  public static func == (left: Reading, right: Reading) -> Bool {
    left.hasSameJSON(as: right)
  }
}

extension Reading {
  /// Far beyond any measurement, and small enough that sums keep their decimals.
  private static let valueLimit: Double = 1e12
  /// Two values agree if they differ by less than this part, as they do after a conversion.
  private static let tolerance: Double = 0.001

  /// Makes a reading, with the names of a ``Quantity`` and its unit in their one spelling.
  package init(
    id: String, kind: String, at: Instant, offset: Int, amount: Amount, note: String?
  ) throws {
    let kind = try kind.asName()
    let quantity = Quantity(named: kind)
    let unit = try amount.unit?.trimmed.nonEmpty.map { written in
      try quantity?.unit(spelled: written).rawValue ?? written
    }
    self.init(
      id: id, kind: quantity?.rawValue ?? kind, at: at, value: amount.value, unit: unit,
      note: note?.trimmed.nonEmpty, offset: offset)
    try validate()
  }

  package var amount: Amount { Amount(value, unit: unit) }
  package var quantity: Quantity? { Quantity(rawValue: kind) }
  /// What clocks showed where and when it was measured.
  package var local: LocalTime { LocalTime(at, offset: offset) }

  /// Whether both have the same value, in whichever units.
  package func agrees(with other: Reading) -> Bool {
    abs(amount.size - other.amount.size) <= abs(amount.size) * Self.tolerance
  }

  private func validate(as quantity: Quantity) throws {
    let names = quantity.units.map(\.rawValue)
    guard kind == quantity.rawValue, let unit, names.contains(unit) else {
      throw Refusal.invalid("\(quantity.rawValue.quoted) needs the unit \(names.listed("or")).")
    }
    guard value > 0 else { throw Refusal.invalid("A reading of \(kind) is more than zero.") }
  }
}

extension Reading: Numbered, Fielded {
  package static let kind: String = "measurements"
  package static let nature = Nature.userData(
    sync: .byField(
      SyncFields(
        texts: ["note"], groups: ["at": ["at", "offset"], "amount": ["kind", "value", "unit"]])))
  package static let noun: String = "measurement"
  package static let blank: Reading = Reading(id: "", kind: "", at: Instant(seconds: 0), value: 0)
  package static let fields: [Field<Reading>] = [
    Field("id", \.id, required: true),
    Field("number", \.number),
    Field("kind", \.kind, required: true),
    Field("at", \.at, required: true),
    Field("value", \.value, required: true),
    Field("unit", \.unit),
    Field("note", \.note),
    Field("offset", \.offset, sparse: true),
    Field("altered", \.altered, sparse: true),
  ]

  package static let byNumber: Index<Reading> = Index { $0.number }
  static let byTime: Index<Reading> = Index { $0.at.seconds }
  /// The day's screen and the bar ask for the latest weight, however many other readings follow it.
  static let weightsByTime: Index<Reading> = Index { reading in
    reading.quantity == .weight ? reading.at.seconds : nil
  }
  package static let indexes: [Index<Reading>] = [byNumber, byTime, weightsByTime]

  package var key: String { id }
  package var label: String { "\(kind.sanitized) \(amount.text), \(local.dayAndMinute)" }
  /// Readings of one kind in the same second are one, whichever file they come from.
  package var fingerprint: String { "\(at.seconds) \(kind.lowercased())" }

  package var version: RecordVersion { RecordVersion(identities: [id], changed: altered) }

  package static func complete(_ record: inout Completion) {
    // An export has its times in UTC, and leaves out an offset that really is zero.
    if let offset = record.moment(in: "at")?.offset { record.supply("offset", offset) }
  }

  package func validate() throws {
    try validateIdentity()
    _ = try Refusal.naming("kind") { try kind.asName() }
    _ = try Refusal.naming("unit") { try unit?.asName() }
    try note?.checkSize()
    guard value.magnitude < Self.valueLimit, Zone.offsets.contains(offset) else {
      throw Refusal.invalid("The value or the offset is out of range.")
    }
    if let quantity = Quantity(named: kind) { try validate(as: quantity) }
  }

  package static func lookalikes(of readings: [Reading], in stored: Records<Reading>) -> [Reading] {
    Set(readings.map(\.at.seconds)).flatMap { time in stored.ordered(by: byTime, in: time...time) }
  }

  package func differs(from other: Reading) -> Bool {
    fingerprint != other.fingerprint || !agrees(with: other)
  }

  package static func merge(
    _ readings: [Reading], in transaction: inout Transaction, _ merge: inout Merge
  ) throws {
    let incoming = merge.source.rereading(readings, asIn: transaction.state)
    try transaction.mergeNumbered(incoming, report: &merge.report) { _, _, _ in }
  }
}

extension Reading: ClockTimed {
  package var offsets: UTCOffsets { UTCOffsets(start: offset, end: offset) }

  /// The id of an imported reading whose file gives the exact instant.
  package static func id(of kind: String, at instant: Instant) -> String {
    Identifier.derived(from: "\(kind.lowercased()) at \(instant)")
  }

  package func reread(at offsets: UTCOffsets) -> [Reading] {
    var moved = self
    moved.offset = offsets.start
    moved.at = at + (offset - moved.offset)
    return [moved]
  }

  package func formerID(_: ZonelessRow) -> String {
    Self.id(of: kind, at: at)
  }

  package func neighbours(in stored: Records<Reading>) -> [Reading] {
    Array(stored.ordered(by: Self.byTime, in: at.minuteAround))
  }
}

extension State {
  /// Every measurement, by id.
  public var measurements: Records<Reading> { records(Reading.self) }

  /// The readings of one kind, or of all, in the order of their times.
  func readings(
    of kind: String?, in times: ClosedRange<Int> = Tree.allRanks, reversed: Bool = false
  ) -> some Sequence<Reading> {
    let wanted = kind?.lowercased()
    let index = wanted == Quantity.weight.rawValue ? Reading.weightsByTime : Reading.byTime
    return measurements.ordered(by: index, in: times, reversed: reversed).lazy.filter { reading in
      wanted == nil || reading.kind.lowercased() == wanted
    }
  }
}

extension Sequence<Reading> {
  /// By time, and those of one second in the order in which they were added.
  package var oldestFirst: [Reading] {
    sorted { first, second in (first.at, first.number) < (second.at, second.number) }
  }
}
