import Core

/// Any JSON that no format before this one took. It is refused here, so that it is not tried as a
/// table or a list of to-dos. Only an empty list passes, which an app with no records writes.
struct UnknownJSONFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json() else { return nil }
    guard json.items.isEmpty else {
      throw Refusal.invalid(
        "This JSON is in no format that Vigil knows. \"ctl import --help\" lists them.")
    }
    return Import(format: .empty, rows: [], skipped: [], remarks: [])
  }
}
