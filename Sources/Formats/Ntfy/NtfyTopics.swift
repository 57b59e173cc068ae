import Core

/// The two topics of a pairing. On an open server, whoever knows their names can read and post.
package struct NtfyTopics: Sendable {
  /// Letters and digits that nobody mistakes for each other, since an iPhone has it typed in.
  private static let alphabet: [Character] = Array("abcdefghjkmnpqrstuvwxyz23456789")
  /// That is about 120 bits.
  private static let randomLength: Int = 24

  /// The one that the phone subscribes to.
  package let messages: String
  /// The one that its buttons post to, or for the app its mailbox.
  package let taps: String

  package init(messages: String, taps: String) {
    self.messages = messages
    self.taps = taps
  }

  /// Makes new names. Their beginnings are fixed, so that a server's rules can grant them.
  package init(using generator: inout some RandomNumberGenerator) {
    func randomPart() -> String {
      let letters = (0..<Self.randomLength).compactMap { _ in
        Self.alphabet.randomElement(using: &generator)
      }
      return String(letters)
    }
    messages = "vigil-" + randomPart()
    taps = "vigil-taps-" + randomPart()
  }

  /// Takes only names that can go into an address as they are.
  package init(json: JSON) throws {
    func name(_ key: String) throws -> String {
      let name = try String(json: json[key])
      let isTopic = name.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == .ascii("-") }
      guard isTopic, !name.isEmpty else { throw Refusal.invalid("\(key) is no topic's name.") }
      return name
    }
    messages = try name("messages")
    taps = try name("taps")
  }

  package var json: JSON { ["messages": messages.json, "taps": taps.json] }

  /// The answer to the `phone.link` query.
  package func link(on server: PhoneServer) -> PhoneLink {
    PhoneLink(server: server, topic: messages)
  }
}
