/// What narrows a list or a count of to-dos. What is `nil` or empty does not narrow it.
package struct TodoConditions: Sendable, Equatable {
  package var tags: [String]
  package var excludedTags: [String] = []
  package var search: String?
  /// The empty text stands for no priority.
  package var priorities: [String] = []
  package var dueFrom: Day?
  package var dueBy: Day?
  package var doneFrom: Day?
  package var doneBy: Day?
  package var hasDue: Bool?
  package var isOverdue: Bool?
  package var repeats: Bool?

  package init(tags: [String] = [], search: String? = nil, dueBy: Day? = nil) {
    self.tags = tags
    self.search = search
    self.dueBy = dueBy
  }
}

/// As the arguments of the `todos` and `todo.counts` queries.
extension TodoConditions: Fielded {
  package static let blank = TodoConditions()
  package static let fields: [Field<TodoConditions>] = [
    Field("tags", \.tags, sparse: true),
    Field("withoutTags", \.excludedTags, sparse: true),
    Field("search", \.search, sparse: true),
    Field("priorities", \.priorities, sparse: true),
    Field("dueFrom", \.dueFrom, sparse: true),
    Field("dueBy", \.dueBy, sparse: true),
    Field("doneFrom", \.doneFrom, sparse: true),
    Field("doneBy", \.doneBy, sparse: true),
    // These are not sparse, which would leave out `false`.
    Field("hasDue", \.hasDue),
    Field("overdue", \.isOverdue),
    Field("repeats", \.repeats),
  ]
}
