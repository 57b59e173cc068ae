import Core

/// A JSON file, and the list of records in it. Formats are told apart by those records' members.
struct JSONFile {
  /// How many records are looked at to recognise a format.
  private static let sampleSize: Int = 50

  let root: JSON
  /// The file's list, the list inside its outer object, or else the file as a single record.
  let items: [JSON]
  /// The member of the outer object that has the list, if there is one.
  private(set) var section: String?
  /// In a file with a record on each line: the line of each, and the lines that are no JSON.
  private var lineNumbers: [Int] = []
  private(set) var brokenLines: [(number: Int, reason: String)] = []

  init(_ root: JSON) {
    self.root = root
    let wrapped = Self.wrappedList(in: root)
    section = wrapped?.name
    items = root.array ?? wrapped?.items ?? [root]
  }

  /// The list in one member of the outer object, if that is one.
  init?(section name: String, of root: JSON) {
    let member = root.object?.first { $0.key.looseName == name.looseName }
    guard let member, let list = member.value.array else { return nil }
    self.root = root
    items = list
    section = member.key
  }

  /// Reads a file with one object on each line, in or without a list's brackets. Taskwarrior writes
  /// those, and some of its lines are no JSON. Fails unless most lines are objects.
  init?(lines text: String) {
    let lines = zip(1..., text.lines.map(\.trimmed)).filter { _, line in !line.isEmpty }
    // A list that is never closed has been cut off, and who knows how much is missing.
    guard (lines.first?.1 == "[") == (lines.last?.1 == "]") else { return nil }

    var objects: [JSON] = []
    for (number, line) in lines where line != "[" && line != "]" {
      do {
        let json = try JSON(parsing: line.hasSuffix(",") ? String(line.dropLast()) : line)
        guard json.object != nil else { throw json.isNot("an object") }
        objects.append(json)
        lineNumbers.append(number)
      } catch {
        brokenLines.append((number, "\(error)"))
        if brokenLines.count * 2 > lines.count { return nil }
      }
    }
    guard !objects.isEmpty, objects.count >= brokenLines.count else { return nil }
    root = .array(objects)
    items = objects
  }

  /// Whether any of the first records has a value for this member.
  func itemsHave(_ name: String) -> Bool {
    items.prefix(Self.sampleSize).contains { !$0[loosely: name].isNull }
  }

  /// Where a record is, for a message.
  func place(ofItem index: Int) -> String {
    brokenLines.isEmpty ? "item \(index + 1)" : "line \(lineNumbers[index])"
  }

  /// The names of the members that hold something in any record, in the order of their first use.
  var memberNames: [String] {
    var seen: Set<String> = []
    var names: [String] = []
    for item in items {
      for (name, value) in item.object ?? JSONObject() where value.holdsSomething {
        if seen.insert(name).inserted { names.append(name) }
      }
    }
    return names
  }

  /// The members in which a record says that it was deleted.
  var discardMarkNames: [String] { Self.discardMarks(among: memberNames) }

  private static func discardMarks(among names: [String]) -> [String] {
    DiscardMarks(among: names.map(Title.init)).positions.map { names[$0] }
  }

  /// Those of ``memberNames`` that are none of these, and no discard marks.
  func memberNames(besides known: [String]) -> [String] {
    let names = memberNames
    let knownNames = Set((known + Self.discardMarks(among: names)).map(\.looseName))
    return names.filter { !knownNames.contains($0.looseName) }
  }

  /// The first member that is a list of objects, as in `{"fasts": [{…}]}`.
  private static func wrappedList(in root: JSON) -> (name: String, items: [JSON])? {
    // A single task or interval may hold such a list too, such as its annotations.
    let isRecord = !root["uuid"].isNull || !root["start"].isNull
    guard !isRecord, let members = root.object else { return nil }
    let lists = members.compactMap { name, value in value.array.map { (name: name, items: $0) } }
    return lists.first { list in list.items.first?.object != nil }
  }
}

extension JSON {
  /// Whether leaving it out would lose anything.
  var holdsSomething: Bool {
    !isNull && self != "" && array?.isEmpty != true && object?.count != 0
  }
}
