import Core

/// The JSON that the Zero app exports. Its CSV is read by ``TableFormat``.
struct ZeroFormat: ImportFormat {
  /// The list of fasts in a whole export, which has other lists beside it.
  static func fasts(in root: JSON) -> [JSON]? {
    root[loosely: "fast_data"].array
  }

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json() else { return nil }
    guard Self.fasts(in: json.root) != nil || json.itemsHave("FastID") else { return nil }

    var builder = ImportBuilder(file.options)
    builder.readItems(json.items, readFast)
    builder.sortFasts()
    return builder.result(as: .zeroJSON)
  }

  private func readFast(_ item: JSON, into builder: inout ImportBuilder) throws {
    guard let start = try builder.moment("StartDTM", in: item) else { throw Refusal.noStart }
    let end = try builder.moment("EndDTM", in: item)
    let isEnded = item[loosely: "IsEnded"].bool ?? true
    let goal = builder.goal(
      item[loosely: "GoalHours"], unit: Double(Length.hour), ofFastFrom: start)
    try builder.addFast(
      start: start, end: isEnded ? end : nil, goal: goal, note: item[loosely: "Note"].string)
  }
}
