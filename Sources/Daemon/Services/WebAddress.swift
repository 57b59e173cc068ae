internal import CCurl
import Core

/// A URL, read by libcurl's parser, so that it means here what it means in a transfer.
struct WebAddress {
  /// The whole URL, which may hold a user name and a password.
  let text: String
  let withoutCredentials: String
  /// In lower case.
  let scheme: String
  /// In lower case.
  let host: String
  /// The port is there only if the URL has one.
  let hostAndPort: String
  /// With its percent escapes. It begins with a slash.
  let path: String
  /// The user name and password that it holds.
  let login: Credential.Secret?

  /// Reads a URL, which may be relative if there is a `base`. It is `nil` for what is no URL.
  init?(_ written: String, relativeTo base: WebAddress? = nil) {
    guard vigil_curl_load(), let url = vigil_curl_url_open() else { return nil }
    defer { vigil_curl_url_close(url) }

    func part(_ part: CURLUPart) -> String? {
      guard let text = vigil_curl_url_get(url, part) else { return nil }
      defer { vigil_curl_free(text) }
      return String(cString: text)
    }

    if let base, !vigil_curl_url_set(url, CURLUPART_URL, base.text) { return nil }
    guard vigil_curl_url_set(url, CURLUPART_URL, written), let text = part(CURLUPART_URL),
      let scheme = part(CURLUPART_SCHEME), let host = part(CURLUPART_HOST),
      let path = part(CURLUPART_PATH)
    else { return nil }
    self.text = text
    self.scheme = scheme
    self.path = path
    self.host = host.lowercased()
    login = part(CURLUPART_USER).map { user in
      .password(user: user.percentDecoded, part(CURLUPART_PASSWORD)?.percentDecoded ?? "")
    }
    hostAndPort = part(CURLUPART_PORT).map { port in "\(host):\(port)" } ?? host

    guard vigil_curl_url_set(url, CURLUPART_USER, nil),
      vigil_curl_url_set(url, CURLUPART_PASSWORD, nil), let bare = part(CURLUPART_URL)
    else { return nil }
    withoutCredentials = bare
  }

  var usesTLS: Bool { scheme != "http" }

  /// The server, in one spelling: its scheme, its host, and its port unless that is the usual one.
  var origin: String {
    let hasUsualPort = hostAndPort.hasSuffix(usesTLS ? ":443" : ":80")
    return "\(scheme)://\(hasUsualPort ? host : hostAndPort.lowercased())"
  }

  var isOnThisMachine: Bool {
    let isNumeric = host.utf8.allSatisfy { $0.isDigit || $0 == .ascii(".") }
    return host == "localhost" || host == "[::1]" || (isNumeric && host.hasPrefix("127."))
  }

  /// The name of the file or folder that it points to, unless that is the root.
  var lastComponent: String? {
    path.split(separator: "/").last.map { String($0).percentDecoded }
  }

  /// The folder above this one, whose address must end in a slash. The root does not count.
  var parentFolder: WebAddress? {
    guard let parent = WebAddress("../", relativeTo: self), parent.lastComponent != nil else {
      return nil
    }
    return parent
  }
}
