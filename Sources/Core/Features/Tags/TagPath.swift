/// A tag's name as filters, renames and totals see it.
///
/// Letter case does not count, and dots separate levels. So `Work` contains `work.acme`, but not
/// `workshop`.
package struct TagPath: Hashable, Sendable {
  private static let separator: Unicode.Scalar = "."

  private let folded: ExactText

  package init(_ name: String) {
    folded = ExactText(name.lowercased())
  }

  /// The same for all spellings, to find them by in an index.
  var rank: Int { folded.text.shortDigest }

  /// Whether `name` is this tag, or one that is nested in it.
  package func contains(_ name: String) -> Bool {
    guard let rest = name.lowercased().after(folded.text) else { return false }
    return rest.isEmpty || rest.unicodeScalars.first == Self.separator
  }

  /// A name that this path contains, with `parent` in place of this path's levels.
  func moving(_ name: String, to parent: String) -> String {
    let ownLevels = Self.levels(of: folded.text).count
    return Self.joined([parent] + Self.levels(of: name).dropFirst(ownLevels))
  }

  /// The name's parents and then the name, as in `work` and `work.acme`.
  static func lineage(of name: String) -> [String] {
    let levels = levels(of: name)
    return levels.indices.compactMap { last in joined(levels[...last]).nonEmpty }
  }

  private static func levels(of name: String) -> [String] {
    let levels = name.unicodeScalars.split(separator: separator, omittingEmptySubsequences: false)
    return levels.map { level in String(level) }
  }

  private static func joined(_ levels: some Sequence<String>) -> String {
    levels.joined(separator: String(separator))
  }
}

extension State {
  /// The stored spelling of a typed tag. One that is new stays as it was typed.
  func spelling(ofTag typed: String) -> String {
    guard tags[typed] == nil else { return typed }
    let path = TagPath(typed)
    let candidates = tags.ordered(by: Tag.byPath, in: path.rank...path.rank)
    return candidates.first { tag in TagPath(tag.name) == path }?.name ?? typed
  }

  /// `tags`, and after them each typed one that they do not have in any letter case.
  func tags(_ tags: [String], adding typed: [String]) -> [String] {
    var present = Set(tags.map(TagPath.init))
    let new = typed.filter { name in present.insert(TagPath(name)).inserted }
    return tags + new.map(spelling(ofTag:))
  }
}
