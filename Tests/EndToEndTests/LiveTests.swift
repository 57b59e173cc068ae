import Core
import Glibc
import Harness
import Testing

/// `ctl live`, in tmux.
struct LiveTests {
  let sandbox: Sandbox
  let terminal: TmuxTerminal

  init() throws {
    sandbox = try Sandbox()
    terminal = try TmuxTerminal(in: sandbox)
  }

  @Test func itShowsTheDayAndFollowsChanges() throws {
    try open()
    try sandbox.ctl("start", "2h", "ago")
    try sandbox.ctl("timer", "tea", "4m")
    try sandbox.ctl("todo", "add", "Salt \u{1B}[2J", "due:today")
    try sandbox.ctl("todo", "add", "Later", "due:3d")

    try terminal.waitFor("and 1 more open")
    let screen = try terminal.screen
    #expect(screen.contains("Fast: running"))
    #expect(screen.contains(" 12%"))
    #expect(screen.contains("of 4m"))
    #expect(screen.contains("#1 today: Salt \u{FFFD}[2J"))
    #expect(!screen.contains("Later"))
  }

  @Test func itTicksOnToTheGoal() throws {
    try open()
    try sandbox.ctl("start", "2s")
    try terminal.waitFor("Fast: goal reached")
    try terminal.waitFor("Elapsed    0:00:0")
  }

  @Test func itsKeysStartFinishUndoRedoAndShare() throws {
    try open()
    try press("s")
    try sandbox.waitFor("/timers/fast/phase", toBe: "running")
    try press("f")
    try terminal.waitFor("Since the last fast")
    try press("u")
    try terminal.waitFor("Took back: finished the fast")
    #expect(try sandbox.get("/timers/fast/phase") == "running")
    try press("s")
    try terminal.waitFor("f finishes it.")
    try press("r")
    try sandbox.waitFor("/timers/fast/phase", toBe: "finished")
    // Typed together, so that the refusal comes before the screen has caught up with the undo.
    try terminal.tmux("send-keys", "-l", "ut")
    try terminal.waitFor("Fast: running")
    try terminal.waitFor("There is nowhere to share to.")
  }

  @Test func aRefusalOutlastsAChangeThatCameBeforeIt() throws {
    try open()
    let connection = try sandbox.connect()
    let change: JSON = ["action": "todo.add", "text": "Salt"]

    // The daemon is held, so that the refusal reaches the view before the change has been fetched.
    try sandbox.daemon.signal(SIGSTOP)
    try connection.socket.write(change.line)
    try press("f")
    try sandbox.daemon.signal(SIGCONT)

    try terminal.waitFor("1 to-do is open")
    try terminal.waitFor("No fast is running")
  }

  @Test func aKeyJustBeforeQuittingStillCounts() throws {
    try open()
    try terminal.tmux("send-keys", "-l", "sq")
    try terminal.waitFor("ended with 0")
    #expect(try sandbox.get("/timers/fast/phase") == "running")
  }

  @Test func pastedTextAndOtherKeysDoNothing() throws {
    try open()
    try terminal.tmux("set-buffer", "start fast, quit")
    try terminal.tmux("paste-buffer", "-p")
    try terminal.tmux("send-keys", "M-s", "F4", "End", "S")
    try press("u")
    try terminal.waitFor("There is nothing to undo.")
  }

  @Test func itFitsEachNewSize() throws {
    try sandbox.ctl("start")
    try open()
    for (columns, rows) in [(30, 8), (1, 1), (120, 40)] {
      try terminal.tmux("resize-window", "-x", String(columns), "-y", String(rows))
      guard rows > 1 else { continue }
      try eventually { try terminal.screen.lines[rows - 1].hasSuffix("q quit") }
      try terminal.waitFor("Fast: running")
    }
  }

  @Test(arguments: [1, 2, 5])
  func theTimeIsTheLastThingToGo(rows: Int) throws {
    try sandbox.ctl("start", "2h", "ago")
    try open()
    try terminal.tmux("resize-window", "-x", "20", "-y", String(rows))
    try eventually { try terminal.screen.hasPrefix("2:00:") }
  }

  @Test func itGoesOnAfterTheDaemonRestarts() throws {
    try open()
    try sandbox.daemon.stop()
    try terminal.waitFor("The daemon is not running.")
    try sandbox.start()
    try sandbox.ctl("start")
    try terminal.waitFor("Fast: running")
  }

  /// The first key's answer shows that the view has been running, and the second's ends the wait.
  @Test func itWritesOnlyWhatHasChanged() throws {
    try open()
    try terminal.tmux("pipe-pane", "cat > written")
    try sandbox.ctl("journal", "add", "Not on the screen")
    try press("f")
    try eventually(contains: "No fast is running") { try sandbox.read("written") }

    let written = try sandbox.read("written")
    #expect(!written.contains("Goal"))
    #expect(!written.contains("quit"))
  }

  @Test func itFetchesNoMoreThanItShows() throws {
    try Workload.fill(sandbox, fasts: 1000, todos: 500, entries: 500)
    try open()
    let statistics = try sandbox.shell("cat /proc/$(cat pid)/io").output.words
    #expect(statistics[0] == "rchar:")
    let bytesRead = try #require(Int(statistics[1]))
    // The store is several times that. Loading the program itself reads a little too.
    #expect(bytesRead < 100_000)
  }

  @Test(arguments: ["q", "C-c", "C-d", "TERM", "HUP", "QUIT", "ABRT", "USR1"])
  func itRestoresTheTerminalHoweverItEnds(ending: String) throws {
    try open()
    if ending == ending.uppercased() {
      try sandbox.shell("kill -\(ending) $(cat pid)")
    } else {
      try press(ending)
    }
    try terminal.waitFor("ended with")
    #expect(try sandbox.read("after") == sandbox.read("before"))
    #expect(try screenModes() == "0 1 1")
  }

  @Test func itGivesTheTerminalBackWhileItIsStopped() throws {
    try terminal.enter("ctl live")
    try terminal.waitFor("q quit")
    try press("C-z")
    try terminal.waitFor("Stopped")
    #expect(try screenModes() == "0 1 1")

    try terminal.enter("fg")
    try terminal.waitFor("q quit")
    try press("s")
    try terminal.waitFor("Fast: running")
  }

  @Test func withoutATerminalItNamesWhatToUse() throws {
    #expect(try sandbox.ctl("live", status: 2).errors.contains("ctl today"))
  }

  /// It runs under a script, since an interactive shell would mend the terminal by itself.
  private func open() throws {
    try sandbox.write(
      """
      #!/bin/bash
      trap : INT
      ulimit -c 0
      stty -g > before
      sh -c 'echo $$ > pid; exec ctl live'
      status=$?
      stty -g > after
      echo "ended with $status"
      """, to: "live")
    try terminal.enter("./live")
    try terminal.waitFor("█")
  }

  private func press(_ key: String) throws {
    try terminal.tmux("send-keys", key)
  }

  private func screenModes() throws -> String {
    try terminal.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}").trimmed
  }
}
