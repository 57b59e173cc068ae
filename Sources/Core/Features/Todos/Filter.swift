/// Which to-dos a list shows unless it is told otherwise.
@nonexhaustive
public enum Filter: String, Sendable, CaseIterable {
  case all
  case active
  case completed
}

extension Filter: Record {
  package static let kind: String = "filter"
  package static let nature = Nature.userData(sync: .never)
  package static let layout: Layout = .single
  package static let defaults: [Filter] = [.all]

  package var key: String { Layout.singleKey }

  /// Every store has a filter.
  package static func hasContent(in state: State) -> Bool {
    false
  }

  /// An imported filter is taken only if none has been chosen here.
  package static func merge(
    _ filters: [Filter], in transaction: inout Transaction, _ merge: inout Merge
  ) {
    guard transaction.state.filter == .all, let filter = filters.first(where: { $0 != .all })
    else { return }
    transaction.put(filter)
    merge.report.remark(
      "The to-do filter is now \(filter.rawValue). Setting it to all shows every to-do.")
  }
}

extension State {
  /// The stored to-do filter.
  public var filter: Filter { records(Filter.self)[Layout.singleKey] ?? .all }
}

extension Parameter<Filter> {
  static let filter: Parameter = Parameter(
    "filter", .choice(Filter.allCases.map(\.rawValue)), help: "Which to-dos to list.")
}
