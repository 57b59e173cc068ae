import Core

/// The JSON that the Zero app exports: its fasts and its weights. ``TableFormat`` reads its CSV.
///
/// A whole download also has sleep, heart rate and more, in lists with the same names for times.
struct ZeroFormat: ImportFormat {
  private static let fastSection: String = "fast_data"
  private static let weightSection: String = "weight_data"
  private static let knownMembers: [String] = [
    "StartDTM", "EndDTM", "IsEnded", "GoalHours", "Note", ImportBuilder.zoneMember,
  ]

  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json() else { return nil }
    let weights = JSONFile(section: Self.weightSection, of: json.root)
    let fasts =
      JSONFile(section: Self.fastSection, of: json.root) ?? (json.itemsHave("FastID") ? json : nil)
    guard let anySection = fasts ?? weights else { return nil }

    var builder = ImportBuilder(file.options, reading: Fast.self)
    let table = try weights.flatMap { ReadingTable(try Table($0), options: file.options) }
    builder.omitSections(of: anySection, besides: table == nil ? [] : [Self.weightSection])
    if let fasts {
      builder.readItems(of: fasts, readFast)
      builder.sortFasts()
      builder.omit("member", named: fasts.memberNames(besides: Self.knownMembers), of: "each fast")
    }
    if let table {
      builder.kind = Reading.self
      try table.read(into: &builder)
    } else if fasts == nil, weights?.items.isEmpty == false {
      return nil
    }
    return builder.result(as: .zeroJSON)
  }

  private func readFast(_ item: JSON, into builder: inout ImportBuilder) throws {
    guard let start = try builder.time("StartDTM", in: item) else { throw Refusal.noStart }
    let end = try builder.time("EndDTM", in: item)
    let isEnded = item[loosely: "IsEnded"].bool ?? true
    let goal = builder.goal(
      item[loosely: "GoalHours"], unit: Double(Length.hour), ofFastFrom: start)
    try builder.addFast(
      start: start, end: isEnded ? end : nil, goal: goal, note: item[loosely: "Note"].string)
  }
}
