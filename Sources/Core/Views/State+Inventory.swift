extension State {
  /// What it holds, as in "309 history records", "12 to-dos" and "a running fast".
  package var inventory: [String] {
    var parts: [String] = []
    for type in catalog.numberedTypes where table(type).count > 0 {
      parts.append(table(type).count.counted(type.noun, type.pluralNoun))
    }
    if fast.isActive { parts.append("a running fast") }
    return parts
  }
}
