import Core
import Formats
import Posix

/// The file or the pipe that is imported.
struct ImportSource {
  /// How much is read to tell what kind of file it is.
  private static let openingSize: Int = 64.kibibytes
  private static let bytesPerProgress: Int = 8.mebibytes

  let path: String
  let encoding: TextEncoding

  private var isStandardInput: Bool { path == "-" }
  var name: String { isStandardInput ? "standard input" : path.sanitized }

  func read(_ options: Import.Options) throws -> Import {
    let input = isStandardInput ? Descriptor.input : try Descriptor(path: path)
    let size = isStandardInput ? nil : try Files.status(path)?.size
    do {
      return try Refusal.naming(name) { try read(input, ofSize: size, options) }
    } catch let error as SystemError {
      throw error.describing("read \(name)")
    }
  }

  private func read(_ input: Descriptor, ofSize size: Int?, _ options: Import.Options) throws
    -> Import
  {
    var bytes: [UInt8] = []
    while bytes.count < Self.openingSize, try input.readMore(into: &bytes) {}
    try BinaryFile.refuse(bytes)
    if encoding.name == nil, HealthExport.begins(bytes) {
      return try stream(input, after: bytes, ofSize: size, options)
    }

    let limit = Limit.importedFile
    if let size, size > limit { throw Refusal.larger(than: limit) }
    // A terminal reports its end only once.
    if bytes.count >= Self.openingSize { bytes = try input.readAll(limit: limit, after: bytes) }
    CalendarText.mendLettersSplitByFolds(in: &bytes)
    return try Import(encoding.text(of: bytes), options)
  }

  private func stream(
    _ input: Descriptor, after opening: [UInt8], ofSize size: Int?, _ options: Import.Options
  ) throws -> Import {
    let notes = try options.notesOnUnused(by: .appleHealth)
    let export = try HealthExport(options)
    let whole = size.flatMap { $0 > 0 ? " of \($0 / 1.mebibytes)" : nil } ?? ""
    var piece = opening
    var done = 0
    var shown = 0
    repeat {
      try export.read(piece)
      done += piece.count
      if done - shown >= Self.bytesPerProgress {
        Terminal.showProgress("Reading: \(done / 1.mebibytes)\(whole) MiB")
        shown = done
      }
      piece.removeAll(keepingCapacity: true)
    } while try input.readMore(into: &piece)

    var file = try export.finish()
    file.guesses += notes
    return file
  }
}
