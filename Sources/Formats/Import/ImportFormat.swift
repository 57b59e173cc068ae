/// One kind of file that can be imported.
///
/// To add one, write a type in `Formats/`, name it in ``Import/Format``, and give it a place in
/// the list in ``Import``. An ``ImportBuilder`` does what all formats have in common.
protocol ImportFormat: Sendable {
  /// Reads the file, or returns `nil` if it is not in this format.
  ///
  /// Throwing ends the search: it says that the file is in this format, but cannot be used.
  func read(_ file: ImportFile) throws -> Import?
}
