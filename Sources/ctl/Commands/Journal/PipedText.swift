import Client
import Core
import Host
import Posix

/// The text that is piped to `ctl journal`.
struct PipedText {
  /// How long a command that can do without input waits for the first of it. Many programs start
  /// others with a pipe that they never write to or close.
  private static let patience: Duration = .seconds(1)

  let encoding: TextEncoding

  /// Reads all of standard input, however long that takes, unless it is a terminal.
  func read() throws -> String? {
    guard !Descriptor.input.isTerminal else { return nil }
    let bytes = try Descriptor.input.readAll(limit: Limit.requestLine)
    do {
      return try encoding.text(of: bytes).trimmed.nonEmpty
    } catch {
      // A pipe does not deliver its text twice.
      let draft = Draft()
      try draft.save(bytes: bytes)
      throw Refusal.invalid("Standard input: \(error) It is kept in \(draft.path.shellQuoted).")
    }
  }

  /// The typed text, with any piped text on the lines after it.
  ///
  /// It `isAnnounced` if the last word was `-`, which is then the last character of `typed`.
  func added(to typed: String?, isAnnounced: Bool) throws -> String? {
    guard let typed, isAnnounced else {
      let parts = [typed, try ifOffered()].compactMap { $0 }
      return parts.isEmpty ? nil : parts.joined(separator: "\n")
    }
    let title = typed.dropLast().trimmed.nonEmpty
    // With nothing piped, a dash after other words is just a dash.
    guard let piped = try read() else { return title == nil ? nil : typed }
    return [title, piped].compactMap { $0 }.joined(separator: "\n")
  }

  /// Reads standard input if it is meant for this command, and says so if it leaves any unread.
  func ifOffered() throws -> String? {
    let input = Descriptor.input
    guard !input.isTerminal else { return nil }
    let cure = "End the command with - to add it, or with </dev/null to leave it."
    // In `while read line; do ctl journal "$line"; done`, the input is the loop's next lines.
    if input.isInheritedInput {
      if input.hasUnreadBytes {
        Terminal.warn("Standard input belongs to the calling program, so it was not read. \(cure)")
      }
      return nil
    }
    guard try input.wait(for: .readable, milliseconds: Self.patience.wholeMilliseconds) else {
      Terminal.warn("Standard input is open, but nothing came, so it was not read. \(cure)")
      return nil
    }
    return try read()
  }
}
