import Core
import Formats
import Posix

/// The names of each pairing's topics, in a private file of their own.
///
/// They are secrets, so they stay out of the database, and with that out of every backup.
struct TopicFiles: Sendable {
  let folder: String

  func topics(of pairing: Pairing) throws -> NtfyTopics {
    let path = path(for: pairing)
    do {
      return try NtfyTopics(json: JSON(parsing: Files.read(path, limit: 4.kibibytes)[...]))
    } catch {
      // The parser's words could quote the file.
      let reason = error is SystemError ? "\(error)" : "\(path) is damaged."
      throw PhoneProblem(.topicsLost, "The names of the phone's topics cannot be read: \(reason)")
    }
  }

  func store(_ topics: NtfyTopics, for pairing: Pairing) throws {
    do {
      try Files.makeFolder(folder)
      try Files.write(topics.json.line, to: path(for: pairing))
    } catch {
      throw PhoneProblem(.topicsLost, "The names of the phone's topics cannot be kept: \(error)")
    }
  }

  func removeTopics(of pairing: Pairing) throws {
    try Files.remove(path(for: pairing))
  }

  /// The answer to the `phone.link` query.
  func link(in state: State) throws -> JSON {
    guard let pairing = state.pairing(.active) else { throw Refusal.notPaired }
    do {
      let link = try topics(of: pairing).link(on: pairing.server)
      return link.with("buttonsHaveToken", pairing.buttonsHaveToken.json)
    } catch let problem as PhoneProblem {
      throw Refusal(.storage, problem.message)
    }
  }

  private func path(for pairing: Pairing) -> String {
    "\(folder)/\(pairing.key).json"
  }
}
