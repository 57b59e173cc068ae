import Core

/// Makes readings of the `Record` elements in Apple Health's export, and counts all the others.
final class HealthRecords: XMLHandler {
  /// Far more than a life's weights and drinks. A watch's heart rates can be millions.
  private static let recordLimit: Int = 100_000
  /// A real export has under 200 types, nested a few deep.
  private static let typeLimit: Int = 1000
  private static let depthLimit: Int = 100
  /// These say when it was exported, and whose it is.
  private static let headers: Set<String> = ["ExportDate", "Me"]

  private struct Tally {
    let type: HealthType
    /// The kind that they are imported as, if they are.
    let kind: String?
    var count: Int = 0
  }

  /// It knows the line that is being read.
  weak var reader: XMLReader?
  private(set) var elementCount: Int = 0
  /// Why the file is refused. A handler cannot throw through expat.
  private(set) var refusal: Refusal?

  private var builder: ImportBuilder
  private var talliesByType: [String: Tally] = [:]
  private var wantedCount: Int = 0
  private var depth: Int = 0

  init(_ options: Import.Options) {
    builder = ImportBuilder(options, reading: Reading.self)
  }

  func begin(element: UnsafePointer<CChar>, attributes: XMLReader.Attributes) {
    elementCount += 1
    depth += 1
    if depth > Self.depthLimit || talliesByType.count > Self.typeLimit {
      refusal = .invalid("This is not laid out as Apple Health's export is.")
    }
    // A record inside another element is also there by itself.
    guard depth == 2, refusal == nil else { return }
    let name = String(cString: element)
    guard !Self.headers.contains(name) else { return }

    let type = name == "Record" ? attributes["type"] ?? name : name
    let tally = talliesByType[type] ?? newTally(of: type)
    talliesByType[type, default: tally].count += 1
    if let kind = tally.kind { addReading(of: tally.type, as: kind, attributes) }
  }

  func add(text _: UnsafeRawBufferPointer) {}

  func endElement() {
    depth -= 1
  }

  func finish() -> Import {
    builder.finishReadings()
    let others = talliesByType.values.filter { $0.kind == nil }
    if !others.isEmpty {
      let mostFirst = others.sorted { first, second in
        guard first.count == second.count else { return first.count > second.count }
        return first.type.name < second.type.name
      }
      let count = others.map(\.count).reduce(0, +)
      let names = ImportBuilder.list(mostFirst.map(\.type.name))
      builder.omit("\(count.counted("record")) of \(names). --kind imports one type of reading.")
    }
    return builder.result(as: .appleHealth)
  }

  private func newTally(of written: String) -> Tally {
    let type = HealthType(written)
    return Tally(type: type, kind: type.kind(wanted: builder.options.kind))
  }

  private func addReading(of type: HealthType, as kind: String, _ attributes: XMLReader.Attributes)
  {
    wantedCount += 1
    guard wantedCount <= Self.recordLimit else {
      let limit = Self.recordLimit.counted("reading")
      refusal = Refusal(.tooLarge, "This export has more than the limit of \(limit) to import.")
      return
    }
    builder.readRow("line \(reader?.line ?? 0)") { builder in
      let date = attributes["startDate"] ?? ""
      guard let written = WrittenTime(date, .dayFirst) else {
        throw Refusal.invalid("\(date.quoted) is not a date.")
      }
      let text = attributes["value"] ?? ""
      guard let value = Double(text) else {
        throw Refusal.invalid("\(text.quoted) is not a number.")
      }
      let amount = Amount(value, unit: attributes["unit"]).withGramsAsKilograms(for: kind)
      try builder.addReading(type.amount(written: amount), of: kind, at: builder.time(written))
    }
  }
}
