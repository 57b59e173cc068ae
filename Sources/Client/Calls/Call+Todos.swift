import Core

extension Call<Item> {
  /// Adds a to-do.
  ///
  /// It is due on the day `due`, or at the time `dueAt`, which wins if both are given. A priority
  /// is one letter. It gets a new UUID unless `id` is one.
  public static func addTodo(
    _ text: String, due: Day? = nil, dueAt: Instant? = nil, tags: [String] = [],
    priority: String? = nil, completed: Bool? = nil, id: String? = nil
  ) -> Call {
    Call(
      "todo.add",
      [
        "text": text.json,
        "due": dueAt?.json ?? due?.json,
        "tags": tags.json,
        "priority": priority?.json,
        "completed": completed?.json,
        "id": id?.json,
      ])
  }

  /// Changes a to-do. What is not given stays as it is.
  ///
  /// Setting or clearing `due` also takes away a due time. `dueAt` wins if both are given.
  public static func updateTodo(
    _ id: String, text: String? = nil, completed: Bool? = nil, tags: [String]? = nil,
    due: FieldChange<Day> = .keep, dueAt: Instant? = nil, priority: FieldChange<String> = .keep
  ) -> Call {
    Call(
      "todo.update",
      [
        "id": id.json,
        "text": text?.json,
        "completed": completed?.json,
        "tags": tags?.json,
        "due": dueAt?.json ?? due.argument(\.json),
        "priority": priority.argument(\.json),
      ])
  }

  /// Removes a to-do.
  public static func removeTodo(_ id: String) -> Call {
    Call("todo.remove", ["id": id.json])
  }
}

extension Call<Filter> {
  /// Sets which to-dos are listed.
  public static func filterTodos(_ filter: Filter) -> Call {
    Call("todo.filter", ["filter": filter.json])
  }
}
