import Glibc
import Harness
import Testing

/// What a terminal shows while an import goes on.
struct ImportProgressTests {
  @Test func itSaysHowLongTheDaemonHasBeenStoring() throws {
    let sandbox = try Sandbox()
    try sandbox.write("[]", to: "empty.json")
    let terminal = try TmuxTerminal(in: sandbox)
    try sandbox.daemon.signal(SIGSTOP)

    try terminal.enter("ctl import empty.json")

    try terminal.waitFor("Storing 0 records… 1 s")
    try sandbox.daemon.signal(SIGCONT)
    try terminal.waitFor("0 added")
    #expect(try !terminal.screen.contains("Storing"))
  }
}
