import Core

/// Reads Apple Health's `export.xml` piece by piece. That file is often a gigabyte of heart rates
/// and steps, so nothing is kept of it but the readings that are wanted.
package final class HealthExport {
  private static let root: [UInt8] = Array("<HealthData".utf8)
  private static let doctype: [UInt8] = Array("<!DOCTYPE HealthData".utf8)
  /// The root begins within this many bytes, and so does each element after the one before.
  /// Beyond that, expat would fill the memory with a single tag.
  private static let gapLimit: Int = 4.mebibytes

  private let records: HealthRecords
  private let reader: XMLReader
  /// What has come before the root, until that is found.
  private var prolog: [UInt8]? = []
  private var bytesSinceElement: Int = 0

  /// Whether a file that begins with these bytes is such an export.
  package static func begins(_ opening: [UInt8]) -> Bool {
    let start = opening.withoutByteOrderMark.drop(while: \.isBlank).prefix(4.kibibytes)
    return start.first == .ascii("<") && (start.contains(root) || start.contains(doctype))
  }

  package init(_ options: Import.Options) throws {
    records = HealthRecords(options)
    reader = try XMLReader(handler: records)
    records.reader = reader
  }

  package func read(_ piece: [UInt8]) throws {
    let elementsBefore = records.elementCount
    if let body = withoutProlog(piece) {
      // Other apps put vertical tabs in their records, which XML does not allow.
      try parse(body.map { $0 == 0x0B ? .ascii(" ") : $0 }, isLast: false)
    }
    bytesSinceElement = records.elementCount > elementsBefore ? 0 : bytesSinceElement + piece.count
    guard bytesSinceElement <= Self.gapLimit else {
      throw damaged("over \(Self.gapLimit.asSize) with no element")
    }
  }

  package func finish() throws -> Import {
    try parse([], isLast: true)
    return records.finish()
  }

  /// Some versions of iOS write a DTD that is not valid, and nothing in it is needed. Only its line
  /// breaks are kept, so that lines keep their numbers.
  private func withoutProlog(_ piece: [UInt8]) -> [UInt8]? {
    guard let earlier = prolog else { return piece }
    let bytes = earlier + piece
    guard let start = bytes.firstRange(of: Self.root)?.lowerBound else {
      prolog = bytes
      return nil
    }
    prolog = nil
    return bytes[..<start].filter { $0 == .newline } + bytes[start...]
  }

  private func parse(_ bytes: [UInt8], isLast: Bool) throws {
    do {
      try reader.read(bytes, isLast: isLast)
    } catch {
      throw damaged("\(error)")
    }
    if let refusal = records.refusal { throw refusal }
  }

  private func damaged(_ reason: String) -> Refusal {
    .invalid(
      """
      This Apple Health export is damaged or cut off, at line \(reader.line): \(reason). \
      Unpack it again, or export it again from the Health app.
      """)
  }
}
