/// What an import or a restore did.
package struct MergeReport: Sendable {
  /// What became of the records of one kind.
  private struct Counts {
    var added: Int = 0
    var duplicates: Int = 0
    /// The duplicates that say something else than the record which is here.
    var differing: Int = 0
  }

  /// The reply lists no more overlaps, remarks or matches than this.
  private static let listLimit: Int = 100

  package var overlaps: [String] = []
  package private(set) var remarks: [String] = []
  private var countsByKind: [String: Counts] = [:]
  private var matches: [JSON] = []
  private let matchLimit: Int
  private let catalog: Catalog

  package init(of catalog: Catalog, listsAllMatches: Bool) {
    self.catalog = catalog
    matchLimit = listsAllMatches ? .max : Self.listLimit
  }

  package var added: Int { total(\.added) }

  /// Tells the user something, unless that has been said already.
  package mutating func remark(_ text: String) {
    if remarks.count < Self.listLimit, !remarks.contains(text) { remarks.append(text) }
  }

  mutating func countAsAdded<Kind: Numbered>(_: Kind) {
    countsByKind[Kind.kind, default: Counts()].added += 1
  }

  package mutating func count<Kind: Numbered>(_ incoming: Kind, asMatching stored: Kind) {
    let differs = incoming.differs(from: stored)
    countsByKind[Kind.kind, default: Counts()].duplicates += 1
    if differs { countsByKind[Kind.kind, default: Counts()].differing += 1 }

    guard matches.count < matchLimit else { return }
    matches.append([
      "kind": Kind.kind.json, "id": stored.id.json, "number": stored.number.json,
      "label": stored.label.json, "incoming": incoming.label.json, "differs": differs.json,
    ])
  }

  package var json: JSON {
    var kinds = JSONObject()
    for type in catalog.numberedTypes {
      guard let counts = countsByKind[type.kind] else { continue }
      kinds[type.kind] = ["added": counts.added.json, "duplicates": counts.duplicates.json]
    }
    return [
      "added": added.json,
      "duplicates": total(\.duplicates).json,
      "overlaps": overlaps.count.json,
      "overlapping": Array(overlaps.prefix(Self.listLimit)).json,
      "remarks": remarks.json,
      "kinds": .object(kinds),
      "differing": total(\.differing).json,
      "matches": .array(matches),
    ]
  }

  private func total(_ count: (Counts) -> Int) -> Int {
    countsByKind.values.map(count).reduce(0, +)
  }
}
