import Core

/// An iCalendar file. Its tasks become to-dos, and all else in it is named and left out.
struct CalendarFormat: ImportFormat {
  /// The components that hold something of the user's, with a noun for each.
  private static let leftOut: KeyValuePairs<String, String> = [
    "VEVENT": "event", "VJOURNAL": "journal note", "VALARM": "alarm",
  ]

  func read(_ file: ImportFile) throws -> Import? {
    guard file.opening.uppercased().hasPrefix(CalendarText.opening) else { return nil }

    let components = try CalendarComponent.all(in: file.text)
    let tasks = components.filter { $0.kind == "VTODO" }
    var builder = ImportBuilder(file.options, reading: Item.self)
    let settledByUID = CalendarSeries.settledDates(in: tasks)
    var items: [Item] = []
    for task in tasks {
      builder.readRow("line \(task.lineNumber)") { builder in
        let settled = task["UID"].flatMap { settledByUID[$0.value] } ?? []
        items.append(try CalendarTask.item(from: task, settled: settled, &builder))
      }
    }
    builder.addLinkingSeries(items)
    builder.remarkOnExtras(of: items)

    for (kind, noun) in Self.leftOut {
      let count = components.count { $0.kind == kind }
      guard count > 0 else { continue }
      builder.omit("\(count.counted(noun)), since only tasks are read from a calendar.")
    }
    let properties = Set(tasks.flatMap(\.properties).map(\.name)).filter(CalendarTask.isAppsOwn)
    builder.omit("field", named: properties.sorted(), of: "the tasks")
    return builder.result(as: .calendar)
  }
}
