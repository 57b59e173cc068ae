import Core

/// The occurrences that calendar apps write beside a repeating task.
///
/// Some apps leave the task on its first date for good. Each occurrence that is done is then a task
/// of its own, with the same `UID`, and with the date that it stands for as its `RECURRENCE-ID`.
struct CalendarSeries {
  private var settledDaysByUID: [String: Set<Day>] = [:]

  init(_ tasks: [CalendarComponent], zone: Zone) {
    for task in tasks {
      guard let uid = task["UID"]?.value else { continue }
      var dates = task.properties(named: "EXDATE").flatMap(\.texts)
      if task.isCompleted || task.isCancelled, let date = task["RECURRENCE-ID"]?.value {
        dates.append(date)
      }
      settledDaysByUID[uid, default: []].formUnion(dates.compactMap { Self.day($0, in: zone) })
    }
  }

  /// The to-do on the first date of its series that is neither done nor left out.
  func advancing(_ item: Item, of task: CalendarComponent, zone: Zone) -> Item {
    guard !item.completed, let settled = task["UID"].flatMap({ settledDaysByUID[$0.value] }) else {
      return item
    }
    var current = item
    // A series counts from its start, which is the wait if there is one.
    while let day = current.wait ?? current.due, settled.contains(day),
      let next = current.scheduledSuccessor(in: zone)
    {
      current = next
    }
    return current
  }

  private static func day(_ text: String, in zone: Zone) -> Day? {
    guard let written = WrittenTime(text, .dayFirst) else { return nil }
    guard let time = written.time, let offset = written.offset else { return written.day }
    let moment = Moment(LocalTime(day: written.day, time: time), offset: offset.seconds)
    return moment.map { zone.local($0.instant).day }
  }
}

extension CalendarComponent {
  var isCancelled: Bool { status == "CANCELLED" }
  var isCompleted: Bool { status == "COMPLETED" || (status == nil && self["COMPLETED"] != nil) }

  private var status: String? { self["STATUS"]?.value.uppercased() }
}
