import Core

/// A JSON file, and the list of records in it. Formats are told apart by those records' members.
struct JSONFile {
  /// How many records are looked at to recognise a format.
  private static let sampleSize: Int = 50

  let root: JSON
  /// The file's list, the list inside its outer object, or else the file as a single record.
  let items: [JSON]

  init(_ root: JSON) {
    self.root = root
    items = ZeroFormat.fasts(in: root) ?? root.array ?? Self.wrappedList(in: root) ?? [root]
  }

  /// Whether any of the first records has a value for this member.
  func itemsHave(_ name: String) -> Bool {
    items.prefix(Self.sampleSize).contains { !$0[loosely: name].isNull }
  }

  /// The first member that is a list of objects, as in `{"fasts": [{…}]}`.
  private static func wrappedList(in root: JSON) -> [JSON]? {
    // A single task or interval may hold such a list too, such as its annotations.
    let isRecord = !root["uuid"].isNull || !root["start"].isNull
    guard !isRecord, let members = root.object else { return nil }
    let lists = members.values.compactMap(\.array)
    return lists.first { list in list.first?.object != nil }
  }
}
