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

    var builder = ImportBuilder(file.options)
    var tasks: [TaskwarriorTask] = []
    builder.readItems(json.items) { item, builder in
      tasks.append(try TaskwarriorTask(item, &builder))
    }

    let deleted = Set(json.items.filter(TaskwarriorTask.isDeleted).compactMap(TaskwarriorTask.uuid))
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
    builder.remarkOnExtras(of: tasks.filter { $0.seriesID == nil }.map(\.item))
    return builder.result(as: .taskwarrior)
  }
}
