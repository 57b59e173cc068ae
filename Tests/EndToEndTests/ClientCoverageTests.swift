import Client
import Core
import Testing

/// Fails when the catalog gains an action or an argument that no `Call` can send.
struct ClientCoverageTests {
  private static let time: Instant = Instant(seconds: 0)
  private static let day: Day = Day(number: 0)
  private static let length: Duration = .seconds(1)

  /// Each call with all its arguments, and again where some of them can be cleared.
  private static let commands: [Command] = [
    Call.start("t", goal: length, at: time, overrun: true, countSuspend: true).command,
    Call.finish("t", at: time, note: "n", offerUndo: true).command,
    Call.finish(run: "r").command,
    Call.save("t", at: time, note: "n", run: "r").command,
    Call.reset("t", run: "r").command,
    Call.adjust("t", start: time, goal: length, run: "r").command,
    Call.updateTodo("i", addTags: ["a"], removeTags: ["b"], replaces: [:]).command,
    Call.addEntry("x", findTags: true).command,
    Call.updateEntry("i", addTags: ["a"], removeTags: ["b"], findTags: true, replaces: [:]).command,
    Call.start("t", goalForThisRun: length).command,
    Call.adjust("t", goalForThisRun: length).command,
    Call.setGoal(length, of: "t").command,
    Call.toggle("t", goal: length, offerUndo: true).command,
    Call.pause("t").command,
    Call.resume("t").command,
    Call.removeTimer("t").command,
    Call.startPomodoro(label: .set("x")).command,
    Call.startPomodoro(label: .clear).command,
    Call.labelPomodoro("x").command,
    Call.pausePomodoro.command,
    Call.resumePomodoro.command,
    Call.skipPomodoro.command,
    Call.stopPomodoro.command,
    Call.startPomodoro(todo: "1").command,
    Call.startTracking("n", tags: ["a"], todo: "1", at: time).command,
    Call.continueTracking("i", at: time).command,
    Call.updateTracking(note: .set("n"), tags: ["a"], todo: .set("1"), start: time).command,
    Call.updateTracking(note: .clear, addTags: ["a"], removeTags: ["b"], todo: .clear, run: "r")
      .command,
    Call.keepTracked(.awake, sleep: "i").command,
    Call.addTrackedRun(start: time, end: time, tags: ["a"], todo: "1").command,
    Call.updateFast("i", tags: ["a"], addTags: ["a"], removeTags: ["b"], todo: .set("1")).command,
    Call.updateFast("i", todo: .clear).command,
    Call.share("t").command,
    Call.addFast(start: time, end: time, goal: length, note: "n", timer: "t", id: "i").command,
    Call.addFastWithoutGoal(start: time, end: time).command,
    Call.updateFast("i", start: time, end: time, goal: .set(length), note: .set("n")).command,
    Call.updateFast("i", goal: .clear, note: .clear, replaces: [:]).command,
    Call.removeFast("i").command,
    Call.plan([.monday], goal: length, start: .set(0), from: day).command,
    Call.plan([.monday], start: .clear).command,
    Call.planRest([.monday]).command,
    Call.turnPlanOff(from: day).command,
    Call.addRest(day, through: day).command,
    Call.removeRest(day, through: day).command,
    Call.addTodo("x", dueAt: time, tags: ["a"], priority: "A", completed: true, id: "i").command,
    Call.updateTodo("i", text: "x", completed: true, tags: ["a"]).command,
    Call.updateTodo("i", dueAt: time, priority: .set("A")).command,
    Call.updateTodo("i", due: .clear, priority: .clear).command,
    Call.addTodo("x", repeating: .daily, repeatFrom: .done, wait: day, annotations: []).command,
    Call.updateTodo("i", repeating: .set(.daily), repeatFrom: .done, wait: .set(day)).command,
    Call.updateTodo("i", repeating: .clear, wait: .clear, annotations: []).command,
    Call.addTodo("x", after: ["1"]).command,
    Call.updateTodo("i", after: ["1"], addAfter: ["2"], removeAfter: ["3"]).command,
    Call.annotateTodo("i", note: "n").command,
    Call.removeTodo("i").command,
    Call.filterTodos(.all).command,
    Call.addEntry("x", at: time, tags: ["a"], id: "i").command,
    Call.updateEntry("i", text: "x", at: time, tags: ["a"]).command,
    Call.removeEntry("i").command,
    Call.addMeasurement("k", value: 1, unit: "u", at: time, note: "n", id: "i").command,
    Call.updateMeasurement("i", kind: "k", value: 1, unit: .set("u"), at: time).command,
    Call.updateMeasurement("i", note: .set("n")).command,
    Call.updateMeasurement("i", unit: .clear, note: .clear, replaces: [:]).command,
    Call.removeMeasurement("i").command,
    Call.addTag("a").command,
    Call.renameTag("a", to: "b").command,
    Call.removeTag("a").command,
    Call.replaceTags(["a"]).command,
    Call.setWeatherPlace(latitude: 1, longitude: 1, name: "x").command,
    Call.refreshWeather.command,
    Call.storeInCloud.command,
    Call.storeInCloudShowingCode.command,
    Call.listCloudCopies.command,
    Call.restoreFromCloud.command,
    Call.restoreCloudCopies(copy: "c", day: day, deleted: true, code: "c", needsAllKeys: true)
      .command,
    Call.setUpPhone(server: "u").command,
    Call.checkPhone.command,
    Call.unpairPhone.command,
    Call.pairApp(relay: "r", url: "u", name: "n").command,
    Call.checkApps.command,
    Call.unpairApp(named: "n").command,
    Call.setUpSync(at: "t").command,
    Call.joinSync(at: "t", code: "c").command,
    Call.syncNow.command,
    Call.undoMerge(1).command,
    Call.settleConflict("i", keeping: .other).command,
    Call.settleConflict("i", endingAt: time).command,
    Call.moveSyncToNewKey.command,
    Call.leaveSync.command,
    Call.importRecords([:], dryRun: true).command,
    Call.importRecordsListingMatches([:]).command,
    // Users reach this one through `Client.importRecords(inParts:)`.
    Command("import", ["more": true]),
    Call.undo.command,
    Call.undo(rev: 1).command,
    Call.redo.command,
    Call.redo(rev: 1).command,
    Call.wipe(confirm: true).command,
    Call.purge(confirm: true, discard: true).command,
  ]

  /// A new record starts without these, so leaving one out does what `null` would.
  private static let emptyUnlessGiven: Set<String> = [
    "history.add note", "todo.add due", "todo.add priority", "todo.add repeat", "todo.add wait",
    "measurement.add unit", "measurement.add note", "history.add todo", "track.start note",
    "track.start todo",
  ]

  @Test func everyActionHasACall() {
    let declared = Set(Vocabulary.vigil.actions.map(\.name))
    let uncovered = declared.subtracting(Self.commands.map(\.name))
    #expect(uncovered == [])
  }

  @Test func everyArgumentCanBeGiven() {
    let declared = Self.declaredArguments { _ in true }
    let uncovered = declared.subtracting(Self.sentArguments { !$0.isNull })
    #expect(uncovered == [])
  }

  @Test func everyNullableArgumentCanBeCleared() {
    let declared = Self.declaredArguments(where: \.isNullable).subtracting(Self.emptyUnlessGiven)
    let uncovered = declared.subtracting(Self.sentArguments(where: \.isNull))
    #expect(uncovered == [])
  }

  @Test func noCallSendsAnArgumentThatIsNotDeclared() {
    let sent = Self.sentArguments { _ in true }
    let unknown = sent.subtracting(Self.declaredArguments { _ in true })
    #expect(unknown == [])
  }

  /// Each as "action argument".
  private static func declaredArguments(where isWanted: (Declaration) -> Bool) -> Set<String> {
    var names: Set<String> = []
    for action in Vocabulary.vigil.actions {
      for parameter in action.parameters where isWanted(parameter) {
        names.insert("\(action.name) \(parameter.name)")
      }
    }
    return names
  }

  /// Each as "action argument".
  private static func sentArguments(where isWanted: (JSON) -> Bool) -> Set<String> {
    var names: Set<String> = []
    for command in commands {
      for (name, value) in command.arguments where isWanted(value) {
        names.insert("\(command.name) \(name)")
      }
    }
    return names
  }
}
