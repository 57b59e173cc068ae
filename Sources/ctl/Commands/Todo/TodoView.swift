import Client
import Core

/// `ctl todo show`: one to-do in full.
struct TodoView {
  private static let labelWidth: Int = 11

  let details: TodoDetails
  /// The to-do that completing it added.
  let successor: Item?
  let wording: Wording

  /// With JSON, one number gives an object, and a list or a range gives a list.
  static func print(_ references: [String], isSingle: Bool, asJSON printsJSON: Bool) throws {
    let connection = try Connection()
    let queries = references.map { TypedQuery.todo($0) }
    let records = try queries.map { try connection.value(for: $0.request) }
    guard !printsJSON else {
      return try Terminal.print(isSingle ? records[0] : records.json)
    }
    let wording = try connection.wording()
    let views = try records.map(TodoDetails.init(json:)).map { details in
      TodoView(
        details: details, successor: try connection.successor(of: details.item), wording: wording)
    }
    try Terminal.print(Array(views.map(\.lines).joined(separator: [""])))
  }

  private var item: Item { details.item }

  private var lines: [String] {
    var lines = ["To-do #\(item.number), \(standing)".styled(.bold)]
    lines += row("Text", item.text)
    lines += row("Due", item.dueText(wording))
    lines += row("Wait", item.wait.map { "until " + wording.day($0) })
    for prerequisite in details.prerequisites {
      let mark = prerequisite.completed ? " ✓" : ""
      lines += row("After", "#\(prerequisite.number) \(prerequisite.text)\(mark)")
    }
    lines += row("Blocks", details.blocks.listedAsNumbers.nonEmpty)
    lines += row("Repeats", item.recurrenceText)
    lines += row("Next", successor.map { "#\($0.number)" })
    lines += row("Priority", item.priority)
    lines += row("Tags", item.tags.asTagWords.nonEmpty)
    for note in item.annotations {
      lines += row("Note", note)
    }
    lines += row("Time spent", timeSpent)
    lines += row("Added", wording.time(item.created))
    lines += row("Changed", item.altered == item.completedAt ? nil : item.altered.map(wording.time))
    lines += row("Completed", item.completedAt.map(wording.time))
    for (name, value) in item.extras.object ?? JSONObject() {
      lines += row("Imported", "\(name): \(value.string ?? "")")
    }
    return lines + row("Id", item.id)
  }

  private var timeSpent: String? {
    guard details.run == nil else { return Length.text(details.secondsSpent) + ", and counting" }
    return details.secondsSpent > 0 ? Length.text(details.secondsSpent) : nil
  }

  private var standing: String {
    item.completed ? "done" : details.listed.status(wording)
  }

  private func row(_ label: String, _ text: String?) -> [String] {
    text?.hanging(from: label.padded(to: Self.labelWidth)) ?? []
  }
}
