import Core

extension Call<Tag> {
  /// Adds a tag.
  public static func addTag(_ name: String) -> Call {
    Call("tag.add", ["name": name.json])
  }

  /// Renames a tag on every record, or merges it into another. The result is the new tag.
  public static func renameTag(_ name: String, to newName: String) -> Call {
    Call("tag.rename", ["name": name.json, "to": newName.json])
  }

  /// Removes a tag from every record.
  public static func removeTag(_ name: String) -> Call {
    Call("tag.remove", ["name": name.json])
  }
}

extension Call<[Tag]> {
  /// Makes these the only tags, and takes the others off every record.
  public static func replaceTags(_ names: [String]) -> Call {
    Call(command: Command("tag.replace", ["tags": names.json])) { reply in
      let tagsByName = reply["result"].object ?? JSONObject()
      return try tagsByName.values.map { try Tag(json: $0) }
    }
  }
}
