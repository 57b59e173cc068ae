/// Which to-dos a list shows unless it is told otherwise.
@nonexhaustive
public enum Filter: String, Sendable, CaseIterable {
  case all
  case active
  case completed
}

extension Filter: Record {
  package static let kind: String = "filter"
  package static let layout: Layout = .single
  package static let defaults: [Filter] = [.all]

  package var key: String { "" }

  package static func merge(_ filters: [Filter], into state: inout State, report: inout MergeReport)
  {
    if state.filter == .all, let filter = filters.first { state.put(filter) }
  }
}

extension State {
  /// The stored to-do filter.
  public var filter: Filter { records(Filter.self)[""] ?? .all }
}

extension Parameter<Filter> {
  static let filter: Parameter = Parameter(
    "filter", .choice(Filter.allCases.map(\.rawValue)), "Which to-dos to list.")
}
