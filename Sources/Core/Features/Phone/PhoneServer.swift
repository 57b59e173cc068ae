/// The address of an ntfy server: a scheme, a host and perhaps a port. So it holds no secret.
package struct PhoneServer: Equatable, Sendable {
  /// The longest name that DNS allows, with a port.
  private static let hostLimit: Int = 259

  /// With the port, if one was given.
  package let host: String
  package let usesTLS: Bool

  package var url: String { (usesTLS ? "https://" : "http://") + host }

  package var isOnThisMachine: Bool {
    let name = host.halves(at: ":")?.before ?? host
    let isLoopback = name.hasPrefix("127.") && !name.utf8.contains(where: \.isLetter)
    return name == "localhost" || isLoopback || host.hasPrefix("[::1]")
  }
}

extension PhoneServer: Coded {
  package static var schema: JSON { String.schema }
  package var json: JSON { url.json }

  /// Without a scheme it is `https`. A refusal never repeats the text, which may hold a secret.
  package init(json: JSON) throws {
    let text = try String(json: json).trimmed.lowercased()
    let withoutTLS = text.after("http://")
    var host = withoutTLS ?? text.after("https://") ?? text
    while host.hasSuffix("/") { host.removeLast() }

    guard !host.utf8.contains(.ascii("@")) else {
      throw Refusal.invalid(
        "Leave the login out of the address. It goes in config.ini, as token under [phone].")
    }
    let isHost = host.utf8.allSatisfy { $0.isLetter || $0.isDigit || ".-_:[]".utf8.contains($0) }
    guard isHost, !host.isEmpty, host.utf8.count <= Self.hostLimit else {
      throw Refusal.invalid(
        """
        Expected only a server's address, such as https://ntfy.sh, with no topic after it. \
        Vigil makes its own topics.
        """)
    }
    self.init(host: host, usesTLS: withoutTLS == nil)
  }
}
