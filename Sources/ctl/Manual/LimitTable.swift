import Core

/// The reference's table of limits.
enum LimitTable {
  private struct Row {
    let subject: String
    let limit: String
    /// What happens beyond it.
    let beyond: String

    init(_ subject: String, _ limit: String, beyond: String = "Refused as `too_large`") {
      self.subject = subject
      self.limit = limit
      self.beyond = beyond
    }
  }

  static var markdown: String {
    let rows = records + past + requests + connections + app + hooks + services
    let lines = rows.map { row in "| \(row.subject) | \(row.limit) | \(row.beyond) |" }
    return (["| What | Limit | Beyond it |", "|---|---|---|"] + lines).joined(separator: "\n")
  }

  private static var records: [Row] {
    [
      Row("One text", Limit.text.asSize),
      Row(
        "A timer's or tag's name, a pomodoro's label, a measurement's kind or unit",
        "\(Limit.name) characters"),
      Row("A file to import", Limit.importedFile.asSize),
      Row(
        "The records of one import",
        "\(Limit.records.grouped), with \(Limit.listElements.grouped) tags, notes and links on them"
      ),
      Row(
        "The store. Importing, retagging and syncing all of it fits in 2 GiB of memory",
        "\(Limit.records.grouped) records, and \(Limit.storeBytes.asSize) as JSON",
        beyond: "An import or a large batch that adds to it is refused. Any other change is made."),
      Row(
        "Alerts that wait or are on the screen", "\(Limit.notices)",
        beyond: "The oldest goes, and first one without buttons."),
    ]
  }

  private static var past: [Row] {
    let changes = Limit.loggedChanges.grouped
    let size = "\(Limit.loggedBytes.asSize) besides the largest"
    let trimming = """
      The oldest go. This and the next two are trimmed every \(Limit.rowsBetweenTrims) changes or \
      \(Limit.bytesBetweenTrims.asSize).
      """
    return [
      Row(
        "Changes that `get --rev` and resumed watches reach back over", "\(changes), and \(size)",
        beyond: trimming),
      Row(
        "Steps to undo", "\(changes), and \(size)",
        beyond: "The oldest go. The daemon's own changes, such as the weather's, push out none."),
      Row("Merges that `ctl sync log` lists", "\(Limit.loggedMerges)", beyond: "The oldest go."),
      Row(
        "`once` keys", "\(Limit.retryKeys.grouped), and \(Limit.retryBytes.asSize)",
        beyond: "The oldest go."),
      Row(
        "Backups",
        """
        The latest \(Limit.dailyBackups) days with changes, and the first such day in each of the \
        latest \(Limit.monthlyBackups) months
        """, beyond: "The oldest go."),
      Row(
        "Waiting for another program's lock on the database", "\(Limit.lockSeconds) s",
        beyond: "The change is refused."),
    ]
  }

  private static var requests: [Row] {
    [
      Row(
        "A request line", Limit.requestLine.asSize,
        beyond: "Refused as `too_large`, and the connection is closed"),
      Row("Nesting, and values in a request", "\(Limit.nesting), and \(Limit.values.grouped)"),
      Row("`once`, `ref`", "\(Limit.key.grouped) bytes"),
      Row("The days of one `calendar`, `review` or `trends`", Limit.calendarDays.grouped),
      Row("The dates of one `rest.add`", Limit.restDays.grouped),
      Row("Changes to the weekly plan", Limit.planChanges.grouped),
      Row("The results of a batch", Limit.repeatedResults.asSize),
      Row("Changes in a batch to records that it has changed already", Limit.rewrites.grouped),
      Row(
        "Journal entries that a `history` reply repeats, for overlapping records",
        Limit.repeatedResults.asSize),
      Row(
        "The replies to changes that arrive together", Limit.repliesPerCommit.asSize,
        beyond: "The rest are refused, and can be sent again."),
    ]
  }

  private static var connections: [Row] {
    [
      Row(
        "Connections, and watches on each",
        "\(Limit.connections.grouped), and \(Limit.watchesPerConnection)"),
      Row(
        "Searches, exports and other long reads at one time", "\(Limit.longReads)",
        beyond: "Further ones wait."),
      Row(
        "A client's unread replies", Limit.unreadReplies.asSize,
        beyond: "It is not read from until it catches up."),
      Row(
        "A watcher's unread patches",
        "\(Limit.unreadPatches.asSize), or its share of \(Limit.queuedPatches.grouped) lines",
        beyond: "It gets a snapshot in their place."),
      Row(
        "What all clients hold, besides the one that was active last", Limit.clientMemory.asSize,
        beyond: """
          The one that holds much and has been silent longest is dropped. With a small store, that \
          keeps the daemon under 300 MiB, besides long replies that are being written.
          """),
    ]
  }

  private static var app: [Row] {
    [
      Row(
        "A request to the app's server, and its headers",
        "\(Limit.appRequest.asSize), and \(Limit.appHeaders.asSize)",
        beyond: "Refused before it is read"),
      Row(
        "Connections to the app's server", "\(Limit.appConnections)",
        beyond: "Closed, as is one that is silent for \(Limit.appSilenceSeconds) s"),
      Row(
        "Forms of the app with unsent text", "\(Limit.appDrafts)",
        beyond: "The page says that it cannot keep another."),
      Row("Phones with the app", "\(Limit.devices)", beyond: "Pairing is refused."),
      Row(
        "Browsers that have used one phone's link", "\(Limit.installationsPerDevice)",
        beyond: "A further one is not heard, and keeps its changes. Pair it by itself."),
      Row(
        "A phone's to-dos, entries, readings or fasts' notes",
        "\(Limit.viewTextBytes.asSize) of each",
        beyond: "The rest is only on the computer."),
      Row(
        "Kinds of measurement on a phone", "\(Limit.viewKinds)",
        beyond: "It has the weight, and those that were measured last."),
      Row(
        "To-dos that wait to ring on a phone", "\(Limit.todoRings)",
        beyond: "The next follows when one has fallen due and the computer is on."),
    ]
  }

  private static var hooks: [Row] {
    [
      Row(
        "One run of a hook",
        """
        \(Limit.hookSeconds) s, \(Limit.hookOutput.asSize) of output and \
        \(Limit.hookAnswers.grouped) actions
        """, beyond: "It is killed with its process group."),
      Row(
        "Hooks answering hooks",
        "\(Limit.hookRounds) rounds, and \(Limit.chainedActions) actions after the first round",
        beyond: "The chain is cut."),
      Row(
        "Runs that wait for one hook",
        "\(Limit.waitingRunsPerHook.grouped), or \(Limit.waitingBytesPerHook.asSize) of input",
        beyond: "Further ones are left out."),
    ]
  }

  private static var services: [Row] {
    let transfer = Length.text(Limit.fileTransferSeconds)
    return [
      Row(
        "A request to a server, and its reply",
        "\(Limit.webRequestSeconds) s, and \(Limit.webReply.asSize)", beyond: "It fails."),
      Row(
        "A device's cloud copies",
        """
        The latest \(Limit.latestCloudCopies), the first and last on each of the latest \
        \(Limit.dailyBackups) days with a copy, and the last on the first such day in each of the \
        latest \(Limit.monthlyBackups) months
        """, beyond: "The oldest go."),
      Row(
        "The pause after a refused login, and the longest `Retry-After`",
        "\(Length.text(Limit.loginPause)), and \(Length.text(Limit.retryAfter))",
        beyond: "It is tried again."),
      Row("A cloud copy", "\(transfer), and \(Limit.importedFile.asSize)", beyond: "It fails."),
      Row("A sync file", "\(transfer), and \(Limit.syncFile.asSize)", beyond: "It fails."),
      Row("Tries for `ctl share`", "\(Limit.retryPauses.count + 1)", beyond: "It fails."),
      Row(
        """
        The wait of an `auto` share, whose pauses double from \(Limit.firstSharePause) s to about \
        \(Length.text(Limit.longestSharePause))
        """, Length.text(Limit.shareAge), beyond: "It is dropped."),
      Row(
        "The pause after the weather has failed, which doubles from \(Limit.firstWeatherPause) s",
        "About \(Length.text(Limit.longestWeatherPause))", beyond: "It grows no more."),
      Row(
        "The difference between this machine's clock and the phone's server's",
        Length.text(Limit.clockDifference), beyond: "Taps wait."),
    ]
  }
}
