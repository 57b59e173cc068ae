/// Where the machines leave files for each other.
package enum SyncTarget: Coded, Equatable, CustomStringConvertible {
  /// An absolute path.
  case folder(String)
  /// An address that holds no login.
  case webDAV(String)

  private static let lengthLimit: Int = 4096

  package static var schema: JSON { String.schema }

  package var description: String {
    switch self {
    case .folder(let text), .webDAV(let text): text
    }
  }

  package var json: JSON { description.json }

  package var isWebDAV: Bool {
    guard case .webDAV = self else { return false }
    return true
  }

  /// A refusal never repeats the text, which may hold a password.
  package init(json: JSON) throws {
    var text = try String(json: json)
    guard text.utf8.count <= Self.lengthLimit, text.sanitized.isSame(as: text) else {
      throw Refusal.invalid("It is too long, or holds a control character.")
    }
    while text.count > 1, text.hasSuffix("/") { text.removeLast() }
    if text.hasPrefix("/") {
      self = .folder(text)
      return
    }

    let lowercased = text.lowercased()
    guard let rest = lowercased.after("https://") ?? lowercased.after("http://") else {
      throw Refusal.invalid(
        "Expected a folder's whole path, or an address that begins with https:// or http://.")
    }
    let host = rest.halves(at: "/")?.before ?? rest
    guard !host.contains("@") else {
      throw Refusal.invalid(
        "The address holds a login. Put user and password under [sync] in config.ini instead.")
    }
    guard !host.isEmpty, !rest.contains(where: " ?#".contains) else {
      throw Refusal.invalid("Expected the address of a folder, with no space, ? or # in it.")
    }
    self = .webDAV(text)
  }
}
