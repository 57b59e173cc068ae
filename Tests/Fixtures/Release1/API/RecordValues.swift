import Core

let itemID: String = "0a000000-0000-4000-8000-000000000001"
let entryID: String = "0b000000-0000-4000-8000-000000000002"
let earlier: Instant = Instant(seconds: 1_700_000_000)
let later: Instant = Instant(seconds: 1_700_003_600)

func checkRecords() throws {
  try checkNewItem()
  try checkAlteredItem()
  try checkEntries()
  try checkTags()
  checkChoices()
}

private func checkNewItem() throws {
  let item: Item = try Item(id: itemID, text: " Tea ", created: earlier)
  check(item, \.id, is: itemID)
  check(item, \.number, is: 0 as Int)
  check(item, \.text, is: "Tea" as String)
  check(item, \.completed, is: false as Bool)
  check(item, \.due, is: nil as Day?)
  check(item, \.dueAt, is: nil as Instant?)
  check(item, \.tags, is: [] as [String])
  check(item, \.created, is: earlier)
  check(item, \.altered, is: nil as Instant?)
  check(item, \.priority, is: nil as String?)

  checkThrows(Refusal.self) { try Item(id: itemID, text: " ", created: earlier) }
  checkThrows(Refusal.self) { try Item(id: "not a UUID", text: "Tea", created: earlier) }
}

private func rebuilt(_ change: Item.Change) -> Item.Change {
  switch change {
  case .text(let text): .text(text as String)
  case .completed(let isCompleted): .completed(isCompleted as Bool)
  case .due(let day): .due(day as Day?)
  case .dueAt(let instant, on: let day): .dueAt(instant as Instant, on: day as Day)
  case .tags(let names): .tags(names as [String])
  case .priority(let letter): .priority(letter as String?)
  @unknown default: fail("Release 1 has no such change.")
  }
}

private func checkAlteredItem() throws {
  let day: Day = try Day("2023-11-14")
  let item: Item = try Item(id: itemID, text: "Tea", created: earlier)
  let altered: Item = try item.alter(
    rebuilt(.text("Salt")), .completed(true), .dueAt(later, on: day), .tags(["shop"]),
    .priority("A"), at: later)
  check(altered.text, is: "Salt")
  check(altered.completed)
  check(altered.due, is: day)
  check(altered.dueAt, is: later)
  check(altered.tags, is: ["shop"])
  check(altered.priority, is: "A")
  check(altered.altered, is: later)
  check(altered != item)

  let cleared: Item = try altered.alter(.due(nil), .priority(nil))
  check(cleared.due, is: nil)
  check(cleared.dueAt, is: nil)
  check(cleared.priority, is: nil)

  // A change that changes nothing leaves no stamp.
  check(try item.alter(.text("Tea"), at: later) == item)
  checkThrows(Refusal.self) { try item.alter(.text("")) }
}

private func rebuilt(_ change: Entry.Change) -> Entry.Change {
  switch change {
  case .text(let text): .text(text as String)
  case .at(let instant, let offset): .at(instant as Instant, offset: offset as Int)
  case .tags(let names): .tags(names as [String])
  @unknown default: fail("Release 1 has no such change.")
  }
}

private func checkEntries() throws {
  let entry: Entry = try Entry(id: entryID, text: " Slept well ", at: earlier, offset: 3600)
  check(entry, \.id, is: entryID)
  check(entry, \.number, is: 0 as Int)
  check(entry, \.text, is: "Slept well" as String)
  check(entry, \.at, is: earlier)
  check(entry, \.offset, is: 3600 as Int)
  check(entry, \.tags, is: [] as [String])
  check(entry, \.altered, is: nil as Instant?)

  let altered: Entry = try entry.alter(
    rebuilt(.text("Woke early")), .at(later, offset: 7200), .tags(["sleep"]), at: later)
  check(altered.text, is: "Woke early")
  check(altered.at, is: later)
  check(altered.offset, is: 7200)
  check(altered.tags, is: ["sleep"])
  check(altered.altered, is: later)
  check(altered != entry)

  check(try entry.alter(.text("Slept well")) == entry)
  check(try Entry(id: entryID, text: "In UTC", at: earlier).offset, is: 0)
  checkThrows(Refusal.self) { try Entry(id: entryID, text: "", at: earlier) }
}

private func checkTags() throws {
  let tag: Core.Tag = try Tag(" shop " as String)
  check(tag, \.name, is: "shop" as String)
  check(tag, is: try Tag("shop"))
  checkThrows(Refusal.self) { try Tag(" ") }
}

/// Checks the cases that release 1 has, and their names on the wire. There may be more.
private func checkCases<Choice: CaseIterable & Hashable & RawRepresentable<String>>(
  _ names: [Choice: String], line: Int = #line
) {
  for (choice, name) in names {
    check(choice.rawValue, is: name, line: line)
    check(Choice(rawValue: name), is: choice, line: line)
    check(Choice.allCases.contains(choice), line: line)
  }
}

private func checkChoices() {
  checkCases([Filter.all: "all", .active: "active", .completed: "completed"])
  checkCases([
    GoalTimer.Phase.idle: "idle", .running: "running", .paused: "paused", .finished: "finished",
  ])
  checkCases([
    GoalTimer.SharingStatus.notShared: "notShared", .uploading: "uploading", .shared: "shared",
  ])

  let _: [Filter] = Filter.allCases
  let _: [GoalTimer.Phase] = GoalTimer.Phase.allCases
  let _: [GoalTimer.SharingStatus] = GoalTimer.SharingStatus.allCases
}
