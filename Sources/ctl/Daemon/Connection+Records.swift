import Client
import Core

extension Connection {
  /// `id` is also a number or `last`, which `group` narrows.
  func record<Kind: Record>(_: Kind.Type, _ id: String, of group: String? = nil) throws -> Kind {
    try ask(.record(id, of: group))
  }

  /// The to-do that completing `item` added, unless that has been removed.
  func successor(of item: Item) throws -> Item? {
    do {
      return try item.next.map { try record(Item.self, $0) }
    } catch let refusal as Refusal where refusal.code == .notFound {
      return nil
    }
  }

  func timers() throws -> [GoalTimer] {
    try TimersByName(json: value(for: Requests.get("/timers"))).timers
  }

  /// A sentence for each of `tags` that does not exist, to put after another.
  func remarks(onUnknownTags tags: [String]) throws -> String {
    guard !tags.isEmpty else { return "" }
    let known = try value(for: Requests.get("/tags")).object?.keys ?? []
    let unknown = tags.filter { name in !known.contains(where: TagPath(name).contains) }
    return unknown.map { " There is no tag \($0.quoted).\(known.suggestion(for: $0))" }.joined()
  }

  /// Says so on standard error, since a mistyped tag narrows a list wrongly without a sign.
  func warn(ofUnknownTags tags: [String]) throws {
    if let remarks = try remarks(onUnknownTags: tags).trimmed.nonEmpty { Terminal.warn(remarks) }
  }
}
