import Harness
import Testing

/// A code that is typed does not stay on the screen.
struct SecretInputTests {
  let machines: Machines
  let terminal: TmuxTerminal

  init() throws {
    machines = try Machines()
    terminal = try TmuxTerminal(in: machines.b, columns: 200)
    try terminal.enter("ctl sync join \(machines.target)")
    try terminal.waitFor("not shown as you type")
  }

  @Test func theJoinCodeIsNotEchoed() throws {
    try terminal.enter(machines.code)
    try terminal.waitFor("Joined")
    #expect(try !terminal.screen.contains(machines.code.prefix(8)))
  }

  @Test func theTerminalEchoesAgainAfterAnInterrupt() throws {
    try terminal.tmux("send-keys", "C-c")
    try terminal.enter("stty -a | grep -q -- ' echo ' && echo again $((1 + 1))")
    try terminal.waitFor("again 2")
  }
}
