import Core

/// A real terminal with a shell in it, which a test types into and reads. It is a tmux of its own.
package final class TmuxTerminal {
  private let sandbox: Sandbox

  package init(in sandbox: Sandbox, columns: Int = 80, rows: Int = 24) throws {
    self.sandbox = sandbox
    try tmux(
      "new-session", "-d", "-x", String(columns), "-y", String(rows), "PS1='ready> ' bash --norc")
    try waitFor("ready>")
  }

  deinit {
    _ = try? tmux("kill-server")
  }

  /// What the terminal shows.
  package var screen: String {
    get throws { try tmux("capture-pane", "-p") }
  }

  /// Types a line into the shell.
  package func enter(_ line: String) throws {
    try tmux("send-keys", "-l", line)
    try tmux("send-keys", "Enter")
  }

  package func waitFor(_ text: String, file: String = #fileID, line: Int = #line) throws {
    try eventually(contains: text, file: file, line: line) { try screen }
  }

  /// Runs a command of this tmux, such as `send-keys`, and returns its output.
  @discardableResult
  package func tmux(_ arguments: String...) throws -> String {
    try sandbox.run(["tmux", "-f", "/dev/null", "-S", "terminal"] + arguments).output
  }
}
