import Core

/// Collects what a format reads from one file, and keeps the account of all else: the rows that
/// were skipped, the parts that were left out, and what was guessed.
///
/// Its extensions do what several formats have in common for times, fasts, readings and to-dos.
struct ImportBuilder {
  /// How many names one note lists.
  private static let listedNameLimit: Int = 40

  let options: Import.Options
  /// The kind of record that rows are being read as, which skipped rows are counted under.
  var kind: any Record.Type
  /// The zones that the file has named, which take long to look up.
  var zones: [String: Zone?] = [:]

  private(set) var rows: [any Row] = []
  private var rowsByKey: [String: any Row] = [:]
  private var skipped: [Import.SkippedRow] = []
  private var repeats: [String: Int] = [:]
  private var omissions: [String] = []
  private var guesses: [String] = []
  private var remarks: [String] = []
  /// How often ``occurrence(of:)`` has seen each content.
  private var occurrences: [ExactText: Int] = [:]

  init(_ options: Import.Options, reading kind: any Record.Type) {
    self.options = options
    self.kind = kind
  }

  /// Everything that was read.
  func result(as format: Import.Format) -> Import {
    Import(
      format: format, rows: rows, skippedRows: skipped, repeats: repeats, omissions: omissions,
      guesses: guesses, remarks: remarks)
  }

  // MARK: Rows

  /// Runs `read` for one row. If that throws, the row is skipped, with the error as its reason.
  ///
  /// Past the limit of an import nothing more is read, since the whole file is then refused.
  mutating func readRow(
    _ place: @autoclosure () -> String, _ read: (inout ImportBuilder) throws -> Void
  ) {
    guard rows.count <= Limit.records else { return }
    do {
      try read(&self)
    } catch {
      skip(place(), because: "\(error)")
    }
  }

  mutating func skip(_ place: String, because reason: String) {
    skipped.append(Import.SkippedRow(place: place, reason: reason, kind: kind.kind))
  }

  /// Adds a record. One whose id the file has had already is only counted.
  mutating func add<Kind: Record>(_ record: Kind, zoneless: ZonelessRow? = nil) {
    guard rowsByKey[record.key] == nil else { return repeats[Kind.kind, default: 0] += 1 }
    let row = record.row.carrying(zoneless.map { JSONObject([(ZonelessRow.member, $0.json)]) })
    rows.append(row)
    rowsByKey[record.key] = row
  }

  /// The record that was added under this id, if any was.
  func added<Kind: Record>(_: Kind.Type, id: String) -> Kind? {
    rowsByKey[id]?.record()
  }

  func records<Kind: Record>(_: Kind.Type) -> [Kind] {
    rows.compactMap { $0.record() }
  }

  /// Puts the records of one kind in order. The store numbers them in the order of the rows.
  mutating func sort<Kind: Record>(_ type: Kind.Type, by time: (Kind) -> Instant) {
    let timed = rows.compactMap { row in row.record().map { (row: row, time: time($0)) } }
    let sorted = timed.sorted { left, right in left.time < right.time }
    rows = rows.filter { $0.type != type } + sorted.map(\.row)
  }

  /// An id that is the same each time that the file is read, and differs between identical rows.
  mutating func id(for content: String) -> String {
    Identifier.derived(from: "\(occurrence(of: content)) \(content)")
  }

  /// 1 the first time that it is asked about this content, 2 the next, and so on.
  mutating func occurrence(of content: String) -> Int {
    let occurrence = occurrences[ExactText(content), default: 0] + 1
    occurrences[ExactText(content)] = occurrence
    return occurrence
  }

  // MARK: The account

  /// Tells the user of something that was decided about one row.
  mutating func remark(_ text: String) {
    remarks.append(text)
  }

  /// Tells the user of something that was taken for granted, once however many rows it concerns.
  mutating func guess(_ text: String) {
    if !guesses.contains(text) { guesses.append(text) }
  }

  /// Tells the user of a part of the file that is not imported.
  mutating func omit(_ text: String) {
    omissions.append(text)
  }

  /// Names the columns, members or tags that are not imported, if there are any.
  mutating func omit(_ noun: String, named names: [String], of owner: String? = nil) {
    guard !names.isEmpty else { return }
    let subject = names.count == 1 ? noun : noun + "s"
    let ending = owner.map { " of \($0)" } ?? ""
    omit("The \(subject) \(Self.list(names))\(ending).")
  }

  /// Names from the file, in quotes, as a part of a sentence.
  static func list(_ names: [String]) -> String {
    names.listed(atMost: listedNameLimit, naming: \.quoted)
  }
}
