import Core
import Host
import Posix
import Synchronization

/// What is being typed in the page, with a file for each form.
///
/// The browser's storage belongs to the port, which is another at each launch and may then be
/// anyone's. Here a draft outlasts the launch, stays private, and is within reach of a purge.
final class Drafts: Sendable {
  private static let prefix = "app-"
  private static let suffix = ".json"

  private let lock = Mutex(())

  /// An object with each draft under its name.
  func all() throws -> JSON {
    try lock.withLock { _ in
      let drafts = try Self.names().map { name in
        let path = Self.path(of: name)
        let bytes = try Files.read(path, limit: Limit.appRequest)
        return (name, try Refusal.naming(path) { try JSON(parsing: bytes[...]) })
      }
      return .object(JSONObject(drafts))
    }
  }

  /// A value of `null` removes the draft.
  func save(_ value: JSON, named name: String) throws {
    guard Self.isValid(name) else {
      throw Refusal.invalid("A draft's name has up to \(Limit.name) of a to z, digits and dashes.")
    }
    try lock.withLock { _ in
      guard !value.isNull else { return try Files.remove(Self.path(of: name)) }
      let others = try Self.names().filter { other in other != name }
      guard others.count < Limit.appDrafts else {
        throw Refusal(.tooLarge, "There may be \(Limit.appDrafts) drafts in \(Places.drafts).")
      }
      try Files.makeFolder(Places.drafts)
      try Files.write(value.bytes, to: Self.path(of: name))
    }
  }

  private static func isValid(_ name: String) -> Bool {
    let allowed = "abcdefghijklmnopqrstuvwxyz0123456789-".utf8
    return (1...Limit.name).contains(name.utf8.count) && name.utf8.allSatisfy(allowed.contains)
  }

  private static func path(of name: String) -> String {
    Places.drafts + "/" + prefix + name + suffix
  }

  private static func names() throws -> [String] {
    let files = try Files.list(Places.drafts).filter { file in
      file.hasPrefix(prefix) && file.hasSuffix(suffix)
    }
    return files.map { file in String(file.dropFirst(prefix.count).dropLast(suffix.count)) }
  }
}
