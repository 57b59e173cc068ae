// The state as a whole, for those who keep copies of it.
extension State {
  /// Every record of every kind, bookkeeping included.
  package var rows: [any Row] {
    catalog.types.flatMap { type in table(type).rows }
  }

  /// Whether there is anything that a copy would save.
  package var hasContent: Bool {
    catalog.types.contains { type in type.hasContent(in: self) }
  }

}
