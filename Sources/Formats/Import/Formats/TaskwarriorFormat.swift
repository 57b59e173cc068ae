import Core

/// The JSON of `task export`. Each task becomes a to-do, under its own UUID.
///
/// The project becomes a tag. Members that a to-do has no field for are kept as its extras. A
/// recurring task is a template and its occurrences, which ``TaskwarriorSeries`` makes one of.
struct TaskwarriorFormat: ImportFormat {
  func read(_ file: ImportFile) throws -> Import? {
    guard let json = try file.json(), json.itemsHave("description"),
      json.itemsHave("status") || json.itemsHave("uuid")
    else { return nil }

    var builder = ImportBuilder(file.options, reading: Item.self)
    builder.skipBrokenLines(of: json)
    builder.omitSections(of: json)
    let positions = latestVersions(in: json, &builder)
    var tasks: [TaskwarriorTask] = []
    for position in positions {
      builder.readRow(json.place(ofItem: position)) { builder in
        tasks.append(try TaskwarriorTask(json.items[position], &builder))
      }
    }
    if tasks.contains(where: { !$0.item.annotations.isEmpty }) {
      builder.omit("The times at which annotations were written.")
    }

    let latest = positions.map { json.items[$0] }
    let deleted = Set(latest.filter(TaskwarriorTask.isDeleted).compactMap(TaskwarriorTask.uuid))
    let tasksBySeries = Dictionary(grouping: tasks) { task in
      // Deleting the template ends a series, and what is left of it are ordinary tasks.
      task.seriesID.flatMap { deleted.contains($0) ? nil : $0 }
    }
    let today = file.options.zone.local(file.options.now).day
    var seriesAdded: Set<String> = []
    for task in tasks {
      guard let id = task.seriesID, let members = tasksBySeries[id] else {
        builder.add(task.item)
        continue
      }
      guard seriesAdded.insert(id).inserted else { continue }
      builder.readRow(task.item.text.quoted) { builder in
        try TaskwarriorSeries(id: id, tasks: members, today: today).add(to: &builder)
      }
    }
    builder.remarkOnExtras(of: tasks.lazy.filter { $0.seriesID == nil }.map(\.item))
    return builder.result(as: .taskwarrior)
  }

  /// The positions of the items that count. Taskwarrior's backlog has a line for each change to a
  /// task, and the last one says how it stands.
  private func latestVersions(in json: JSONFile, _ builder: inout ImportBuilder) -> [Int] {
    var positions: [Int] = []
    var slotsByUUID: [String: Int] = [:]
    for (position, item) in json.items.enumerated() {
      let uuid = TaskwarriorTask.uuid(of: item)
      if let uuid, let slot = slotsByUUID[uuid] {
        positions[slot] = position
        continue
      }
      if let uuid { slotsByUUID[uuid] = positions.count }
      positions.append(position)
    }
    let earlier = json.items.count - positions.count
    if earlier > 0 {
      builder.omit("\(earlier.counted("earlier version")) of tasks, since the last one decides.")
    }
    return positions
  }
}
