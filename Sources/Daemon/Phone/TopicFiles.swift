import Core
import Formats
import Posix

/// The names of each pairing's topics, in a private file of their own.
///
/// They are secrets, so they stay out of the database, and with that out of every backup.
struct TopicFiles: Sendable {
  private static let suffix: String = ".json"

  let folder: String

  /// The files of the phones with the app are in the same folder.
  var deviceFiles: DeviceFiles { DeviceFiles(folder: folder) }

  func topics(of pairing: Pairing) throws -> NtfyTopics {
    try read(path(for: pairing.key)).topics
  }

  /// The server of each pairing that has a file, by the pairing's key.
  func servers() -> [String: PhoneServer] {
    var servers: [String: PhoneServer] = [:]
    Log.failure(of: .phone) {
      for name in try Files.list(folder) {
        guard let key = name.halves(at: ".")?.before, name == key + Self.suffix else { continue }
        Log.failure(of: .phone) { servers[key] = try read(path(for: key)).server }
      }
    }
    return servers
  }

  func store(_ topics: NtfyTopics, for pairing: Pairing) throws {
    do {
      try Files.makeFolder(folder)
      let contents = topics.json.with("server", pairing.server.json)
      try Files.write(contents.line, to: path(for: pairing.key))
    } catch {
      throw PhoneProblem(.topicsLost, "The names of the phone's topics cannot be kept: \(error)")
    }
  }

  func removeTopics(of pairing: Pairing) throws {
    try Files.remove(path(for: pairing.key))
  }

  /// The answer to the `phone.link` query.
  func link(in state: State) throws -> PhoneLink {
    guard let pairing = state.pairing(.active) else { throw Refusal.notPaired }
    do {
      return try topics(of: pairing).link(on: pairing.server)
    } catch let problem as PhoneProblem {
      throw Refusal(.storage, "\(problem) \(problem.kind.cure)").suggesting(problem.kind.hint)
    }
  }

  private func read(_ path: String) throws -> (server: PhoneServer, topics: NtfyTopics) {
    do {
      let json = try JSON(parsing: Files.read(path, limit: 4.kibibytes)[...])
      return (try PhoneServer(json: json["server"]), try NtfyTopics(json: json))
    } catch {
      // The parser's words could quote the file.
      let reason = error is SystemError ? "\(error)" : "\(path) is damaged."
      throw PhoneProblem(.topicsLost, "The names of the phone's topics cannot be read: \(reason)")
    }
  }

  private func path(for key: String) -> String {
    folder + "/" + key + Self.suffix
  }
}
