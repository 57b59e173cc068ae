import Core

extension Call<Entry> {
  /// Adds a journal entry, filed under `at` or now. It gets a new UUID unless `id` is one.
  ///
  /// With `findTags`, the text's `@words` become tags.
  public static func addEntry(
    _ text: String, at: Instant? = nil, tags: [String] = [], findTags: Bool? = nil,
    id: String? = nil
  ) -> Call {
    Call(
      "entry.add",
      [
        "text": text.json, "at": at?.json, "tags": tags.json, "findTags": findTags?.json,
        "id": id?.json,
      ])
  }

  /// Changes a journal entry. What is not given stays as it is.
  ///
  /// `replaces` has members of the entry as they were read, which are not overwritten if they differ.
  public static func updateEntry(
    _ id: String, text: String? = nil, at: Instant? = nil, tags: [String]? = nil,
    addTags: [String]? = nil, removeTags: [String]? = nil, findTags: Bool? = nil,
    replaces: JSON? = nil
  ) -> Call {
    Call(
      "entry.update",
      [
        "id": id.json, "text": text?.json, "at": at?.json, "tags": tags?.json,
        "addTags": addTags?.json, "removeTags": removeTags?.json, "findTags": findTags?.json,
        "replaces": replaces,
      ])
  }

  /// Removes a journal entry.
  public static func removeEntry(_ id: String) -> Call {
    Call("entry.remove", ["id": id.json])
  }
}
