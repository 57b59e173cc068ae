import Foundation

/// What the command line asks for.
struct Options {
  static let usage: String = "Usage: jokes [--url URL] [--explicit]"
  private static let defaultAddress: String = "https://api.chucknorris.io"

  let url: URL
  let allowsExplicit: Bool

  /// Reads the arguments, or returns `nil` if they do not follow the usage.
  init?(_ arguments: [String]) {
    var address = Self.defaultAddress
    var rest = arguments.filter { argument in argument != "--explicit" }[...]
    if let option = rest.popFirst() {
      guard option == "--url", let value = rest.popFirst(), rest.isEmpty else { return nil }
      address = value
    }
    guard let url = URL(string: address), url.host() != nil else { return nil }

    self.url = url
    allowsExplicit = arguments.contains("--explicit")
  }
}
