import Core

extension Call<Entry> {
  /// Adds a journal entry, filed under `at` or now. It gets a new UUID unless `id` is one.
  public static func addEntry(
    _ text: String, at: Instant? = nil, tags: [String] = [], id: String? = nil
  ) -> Call {
    Call("entry.add", ["text": text.json, "at": at?.json, "tags": tags.json, "id": id?.json])
  }

  /// Changes a journal entry. What is not given stays as it is.
  public static func updateEntry(
    _ id: String, text: String? = nil, at: Instant? = nil, tags: [String]? = nil
  ) -> Call {
    Call("entry.update", ["id": id.json, "text": text?.json, "at": at?.json, "tags": tags?.json])
  }

  /// Removes a journal entry.
  public static func removeEntry(_ id: String) -> Call {
    Call("entry.remove", ["id": id.json])
  }
}
