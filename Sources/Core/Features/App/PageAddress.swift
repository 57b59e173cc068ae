/// Where the app's files are served.
package struct PageAddress: Equatable, Sendable {
  /// The link is this and about a hundred bytes more, and must fit a QR code in a terminal.
  private static let lengthLimit = 300

  /// It names the folder or its page, and has neither a query nor a fragment.
  package let url: String
}

extension PageAddress: Coded {
  package static var schema: JSON { String.schema }
  package var json: JSON { url.json }

  package init(json: JSON) throws {
    try self.init(String(json: json))
  }

  /// Without a scheme it is `https`. A refusal never repeats the text, which may hold a secret.
  init(_ text: String) throws {
    let address = text.trimmed
    let scheme = ["http://", "https://"].first(where: address.lowercased().hasPrefix) ?? ""
    let rest = String(address.dropFirst(scheme.count))
    let (host, path) = rest.halves(at: "/") ?? (rest, "")
    let isPlainPath = path.utf8.allSatisfy { byte in
      byte.isLetter || byte.isDigit || "-._~%/+@".utf8.contains(byte)
    }
    guard isPlainPath, !scheme.isEmpty || host.contains("."), !host.hasSuffix(":"),
      text.utf8.count <= Self.lengthLimit,
      let origin = try? PhoneServer(json: (scheme + host).json)
    else {
      throw Refusal.invalid(
        "Expected the address of the app's folder, such as https://vigil.example.org/, with no ? or #."
      )
    }
    guard origin.usesTLS || origin.isOnThisMachine else {
      throw Refusal.invalid("A browser encrypts and works offline only on a page with https://.")
    }
    let isComplete = path.isEmpty || path.hasSuffix("/") || path.hasSuffix(".html")
    self.init(url: "\(origin.url)/\(path)" + (isComplete ? "" : "/"))
  }
}
