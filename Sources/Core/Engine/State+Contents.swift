// The state as a whole, for those who keep copies of it.
extension State {
  /// Every record of every kind, bookkeeping included.
  package var rows: [any Row] {
    Catalog.types.flatMap { type in table(type).rows }
  }

  /// Whether there is anything that a copy would save.
  package var hasContent: Bool {
    Catalog.types.contains { type in type.hasContent(in: self) }
  }

  /// What it holds, as in "309 history records", "12 to-dos" and "a running fast".
  package var inventory: [String] {
    var parts: [String] = []
    for type in Catalog.numberedTypes where table(type).count > 0 {
      parts.append(table(type).count.counted(type.noun, type.pluralNoun))
    }
    if fast.isActive { parts.append("a running fast") }
    return parts
  }
}
