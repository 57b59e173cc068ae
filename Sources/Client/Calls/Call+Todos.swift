import Core

extension Call<Item> {
  /// Adds a to-do.
  ///
  /// It is due on the day `due`, or at the time `dueAt`, which wins if both are given. A priority
  /// is one letter. It is hidden until the day `wait`, and until the to-dos in `after` are done.
  /// It gets a new UUID unless `id` is one.
  public static func addTodo(
    _ text: String, due: Day? = nil, dueAt: Instant? = nil, tags: [String] = [],
    priority: String? = nil, repeating recurrence: Recurrence? = nil,
    repeatFrom: Recurrence.Origin? = nil, wait: Day? = nil, annotations: [String]? = nil,
    completed: Bool? = nil, id: String? = nil, after: [String]? = nil
  ) -> Call {
    Call(
      "todo.add",
      [
        "text": text.json,
        "due": dueAt?.json ?? due?.json,
        "tags": tags.json,
        "priority": priority?.json,
        "repeat": recurrence?.json,
        "repeatFrom": repeatFrom?.json,
        "wait": wait?.json,
        "annotations": annotations?.json,
        "completed": completed?.json,
        "id": id?.json,
        "after": after?.json,
      ])
  }

  /// Changes a to-do. What is not given stays as it is.
  ///
  /// Setting or clearing `due` also takes away a due time. `dueAt` wins if both are given.
  /// Completing one that repeats adds the next, whose id is in the result's ``Item/next``.
  /// `replaces` has members of the to-do as they were read, which are not overwritten if they differ.
  public static func updateTodo(
    _ id: String, text: String? = nil, completed: Bool? = nil, tags: [String]? = nil,
    due: FieldChange<Day> = .keep, dueAt: Instant? = nil, priority: FieldChange<String> = .keep,
    repeating recurrence: FieldChange<Recurrence> = .keep, repeatFrom: Recurrence.Origin? = nil,
    wait: FieldChange<Day> = .keep, annotations: [String]? = nil, addTags: [String]? = nil,
    removeTags: [String]? = nil, replaces: JSON? = nil, after: [String]? = nil,
    addAfter: [String]? = nil, removeAfter: [String]? = nil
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
        "repeat": recurrence.argument(\.json),
        "repeatFrom": repeatFrom?.json,
        "wait": wait.argument(\.json),
        "annotations": annotations?.json,
        "addTags": addTags?.json,
        "removeTags": removeTags?.json,
        "replaces": replaces,
        "after": after?.json,
        "addAfter": addAfter?.json,
        "removeAfter": removeAfter?.json,
      ])
  }

  /// Adds a note to a to-do.
  public static func annotateTodo(_ id: String, note: String) -> Call {
    Call("todo.annotate", ["id": id.json, "text": note.json])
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
