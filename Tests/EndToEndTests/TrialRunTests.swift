import Core
import Harness
import Testing

/// The script behind `make run`.
struct TrialRunTests {
  private let command: [String] = [Project.root + "/scripts/run", Project.binaries]

  @Test func withNoStoreItUsesATrialOneAndLeavesNothingBehind() throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.hook("start", "touch ~/hook-ran")
    try sandbox.shell("mkdir temporary")
    sandbox.environment["TMPDIR"] = sandbox.root + "/temporary"

    let run = try sandbox.spawn(command)
    try eventually(contains: "of 16h, reached") { run.output }
    try run.stop()

    #expect(run.output.hasPrefix("You have no store yet, so this is a trial one"))
    #expect(run.output.contains("15:59:5"))
    try sandbox.shell("[ ! -e .local ] && [ ! -e hook-ran ] && rmdir temporary")
  }

  @Test func itWritesNothingToARealStore() throws {
    let sandbox = try Sandbox()
    try sandbox.daemon.stop()

    let run = try sandbox.spawn(command)
    try eventually(contains: "of 16h, idle") { run.output }

    #expect(!run.output.contains("trial"))
    #expect(try sandbox.rev == 0)
  }

  @Test func onATerminalItShowsTheLiveView() throws {
    let terminal = try TmuxTerminal(in: Sandbox(starts: false))
    try terminal.enter(command.map(\.shellWord).joined(separator: " "))
    try terminal.waitFor("This is a trial store.")
    try terminal.tmux("send-keys", "q")
    try terminal.waitFor("That was a trial store.")
  }

  @Test func onADesktopItOffersTheApp() throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.write("#!/bin/sh\necho \"$1\" >~/opened", to: "bin/xdg-open")
    let terminal = try TmuxTerminal(in: sandbox)
    let words = command.map(\.shellWord).joined(separator: " ")
    try terminal.enter("WAYLAND_DISPLAY=none PATH=~/bin:$PATH " + words)
    try terminal.waitFor("Open the app")

    try terminal.enter("y")

    try terminal.waitFor("This is a trial store.")
    #expect(try sandbox.read("opened").contains("#ticket="))
    try terminal.tmux("send-keys", "q")
    try terminal.waitFor("That was a trial store.")
  }
}
