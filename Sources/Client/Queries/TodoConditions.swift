import Core

/// What narrows a list or a count of to-dos. What is `nil` or empty does not narrow it.
package struct TodoConditions: Sendable, Equatable {
  package var tags: [String]
  package var excludedTags: [String] = []
  package var search: String?
  /// The empty text stands for no priority.
  package var priorities: [String] = []
  package var dueFrom: Day?
  package var dueBy: Day?
  package var hasDue: Bool?
  package var isOverdue: Bool?
  package var repeats: Bool?

  package init(tags: [String] = [], search: String? = nil, dueBy: Day? = nil) {
    self.tags = tags
    self.search = search
    self.dueBy = dueBy
  }

  var arguments: KeyValuePairs<String, JSON?> {
    [
      "tags": tags.isEmpty ? nil : tags.json,
      "withoutTags": excludedTags.isEmpty ? nil : excludedTags.json,
      "search": search?.json,
      "priorities": priorities.isEmpty ? nil : priorities.json,
      "dueFrom": dueFrom?.json,
      "dueBy": dueBy?.json,
      "hasDue": hasDue?.json,
      "overdue": isOverdue?.json,
      "repeats": repeats?.json,
    ]
  }
}
