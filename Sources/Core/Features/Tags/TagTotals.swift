/// Adds up amounts by tag. An amount counts for its tags and for their parents, once for each.
struct TagTotals {
  private var amounts: [TagPath: Int] = [:]
  /// Each tag and parent that has an amount, in the first spelling that was seen.
  private(set) var names: [String] = []

  subscript(name: String) -> Int { amounts[TagPath(name)] ?? 0 }

  mutating func add(_ amount: Int, to tags: [String]) {
    var counted: Set<TagPath> = []
    for name in tags.flatMap(TagPath.lineage) {
      let path = TagPath(name)
      guard counted.insert(path).inserted else { continue }
      if amounts[path] == nil { names.append(name) }
      amounts[path, default: 0] += amount
    }
  }
}
