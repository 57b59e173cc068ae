import Client
import Core
import Host

/// An action whose arguments are still as somebody typed them.
///
/// `ctl send` and the short commands all go through this, so they read a time the same way.
struct TypedAction {
  private let name: String
  private var typed: [(key: String, text: String)] = []

  /// An argument that is `nil` is left out.
  init(_ name: String, _ arguments: KeyValuePairs<String, String?>) {
    self.name = name
    for case (let key, let text?) in arguments {
      typed.append((key, text))
    }
  }

  /// Takes the arguments as `KEY=VALUE` words.
  init(_ name: String, pairs: [String]) throws {
    self.name = name
    for pair in pairs {
      guard let (key, text) = pair.halves(at: "="), !key.isEmpty else {
        throw UsageError("\(pair.quoted) is not KEY=VALUE. Put a value with spaces in quotes.")
      }
      guard key != "action", self[key] == nil else {
        throw UsageError("\(key.quoted) is given twice.")
      }
      typed.append((key, text))
    }
  }

  /// The text of an argument, if it was given.
  subscript(key: String) -> String? {
    typed.first { $0.key == key }?.text
  }

  /// The request for the wire. It asks the daemon first if a time depends on a record.
  func request() throws -> JSON {
    let definition = Catalog.action(named: name)
    let parameters = definition?.parameters ?? []
    let runTimes = try RunTimes(self).read(for: definition?.name ?? name)
    var members = JSONObject([("action", name.json)])
    for (key, text) in typed {
      members[key] = try runTimes[key]?.json ?? Self.value(of: key, typed: text, among: parameters)
    }
    return .object(members)
  }

  /// Sends it, and prints the reply or a sentence on what it did.
  func sendAndReport(asJSON printsJSON: Bool) throws {
    let request = try request()
    try Connection().sendAndReport(request, asJSON: printsJSON)
  }

  /// What this release does not know goes as text, for the daemon to take or refuse.
  private static func value(
    of key: String, typed text: String, among parameters: [Declaration]
  ) throws -> JSON {
    if key == "ifRev", let rev = Int(text) { return rev.json }
    guard let parameter = parameters.first(where: { $0.name == key }) else { return text.json }
    return try parameter.value(typed: text)
  }
}
