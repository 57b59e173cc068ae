import Core

/// Vigil's own JSON: an export, or the bare state as `ctl get` prints it.
///
/// Nothing is skipped or guessed here. One record that cannot be read refuses the file.
struct VigilFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard let root = try file.json()?.root else { return nil }
    let isState = root["timers"].object != nil && root["history"].object != nil
    guard Archive.isExport(root) || isState else { return nil }
    return Import(format: .vigil, rows: try Archive.rows(export: root, in: .vigil))
  }
}
