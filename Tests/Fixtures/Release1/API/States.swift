import Core

func checkStates() throws {
  checkNewState()
  try checkAddingAndReading()
  try checkUpdatingAndRemoving()
  try checkTagChanges()
}

/// A state with a to-do that is tagged "shop" and a journal entry that is tagged "sleep".
private func sampleState() throws -> State {
  let item: Item = try Item(id: itemID, text: "Tea", created: earlier).alter(.tags(["shop"]))
  let entry: Entry = try Entry(id: entryID, text: "Slept", at: earlier).alter(.tags(["sleep"]))
  let subject: State.Subject = .item(item)
  let changes: [State.Change] = [.add(subject), .add(.entry(entry))]
  return try State(changes, at: earlier)
}

private func checkNewState() {
  let state: Core.State = State()
  check(state, \.rev, is: 0 as Int)
  check(state, \.filter, is: Filter.all)

  let todos: Records<Item> = state.todos
  let entries: Records<Entry> = state.entries
  let tags: Records<Tag> = state.tags
  let history: Records<Fast> = state.history
  let timers: Records<GoalTimer> = state.timers
  check(todos, \.isEmpty, is: true as Bool)
  check(entries, \.count, is: 0 as Int)
  check(tags.isEmpty)
  check(history.isEmpty)
  check(timers[GoalTimer.fast]?.phase, is: .idle)

  let fastName: String = GoalTimer.fast
  check(fastName, is: "fast")

  let fast: GoalTimer = state.fast
  check(fast, \.name, is: fastName)
  check(fast, \.phase, is: GoalTimer.Phase.idle)
  check(fast, \.goal, is: 16 * 3600 as Int)
  check(fast, \.start, is: nil as Instant?)
  check(fast, \.end, is: nil as Instant?)
  check(fast, \.goalAt, is: nil as Instant?)
  check(fast, \.record, is: nil as String?)
  check(fast, \.goalReached, is: false as Bool)
  check(fast, \.sharingStatus, is: GoalTimer.SharingStatus.notShared)
  check(fast, \.sharingError, is: nil as String?)
}

private func checkAddingAndReading() throws {
  let state: State = try sampleState()
  check(state.todos[itemID]?.number, is: 1)
  check(state.entries[entryID]?.text, is: "Slept")
  check(state.todos, \.["missing"], is: nil as Item?)

  let iterator: AnyIterator<Tag> = state.tags.makeIterator()
  check(iterator.next()?.name, is: "shop")
  check(iterator.next()?.name, is: "sleep")
  check(iterator.next(), is: nil)

  let json: JSON = state.json
  check(json["todos"][itemID]["text"], is: "Tea")
  check(try State([]) == State())
  check(state != State())
}

private func checkUpdatingAndRemoving() throws {
  let state: State = try sampleState()
  let item: Item = try unwrap(state.todos[itemID]).alter(.text("Salt"))
  let entry: Entry = unwrap(state.entries[entryID])

  let altered: State = try state.alter(.update(.item(item)), .remove(.entry(entry)), at: later)
  check(altered.todos[itemID]?.text, is: "Salt")
  check(altered.todos[itemID]?.altered, is: later)
  check(altered.entries.isEmpty)
  check(state.todos[itemID]?.text, is: "Tea")

  let refusal: Refusal = checkThrows(Refusal.self) { try altered.alter(.remove(.entry(entry))) }
  check(refusal.code, is: .notFound)
}

private func checkTagChanges() throws {
  let state: State = try sampleState()

  let added: State = try state.alter(.add(.tag(Tag("work"))))
  check(added.tags.map { tag in tag.name }, is: ["shop", "sleep", "work"])

  let removed: State = try state.alter(.remove(.tag(Tag("shop"))))
  check(removed.todos[itemID]?.tags, is: [])

  let replacement: State.Replacement = .tags([try Tag("shop")])
  let replaced: State = try state.alter(.replace(replacement))
  check(replaced.tags.map { tag in tag.name }, is: ["shop"])
  check(replaced.entries[entryID]?.tags, is: [])
}
