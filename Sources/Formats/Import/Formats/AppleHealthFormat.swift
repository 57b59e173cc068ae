import Core

/// Apple Health's `export.xml`, as a whole text. `ctl` gives a ``HealthExport`` the pieces itself.
struct AppleHealthFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard HealthExport.begins(Array(file.opening.utf8)) else { return nil }
    let export = try HealthExport(file.options)
    try export.read(Array(file.text.utf8))
    return try export.finish()
  }
}
