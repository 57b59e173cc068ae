import Core

/// Whether, and how, one credential may go to one address.
struct LoginPolicy {
  let credential: Credential
  let address: WebAddress

  private let rules: LoginRules
  private let servers: KnownServers
  private let known: [KnownServer]

  init(for credential: Credential, at address: WebAddress, rules: LoginRules, servers: KnownServers)
    throws
  {
    self.credential = credential
    self.address = address
    self.rules = rules
    self.servers = servers
    known = try servers.all()
  }

  /// Whether it is known to be this server's own.
  var isBound: Bool { owners.contains(where: isSameServer) }

  /// Why it may not be sent in any way, and the cure.
  var objection: String? {
    if let section = credential.section, let owner = owners.first, !isBound {
      return """
        \(credential.subject) is for \(owner), so it was not sent. To move, first set \
        server = \(address.origin) under [\(section.rawValue)], and then that server's own, unless \
        it is the same.
        """
    }
    // Digest proves a password without showing it.
    if case .password = credential.secret { return nil }
    return objectionToPlainHTTP
  }

  /// Why a password may not go by Basic, and the cure.
  var objectionToBasic: String? {
    guard known.contains(where: { $0.origin == address.origin && $0.usesDigest }) else {
      return objectionToPlainHTTP
    }
    return """
      \(credential.subject) was not sent by Basic, since this server has used Digest before. \
      If you have changed the server, remove \(servers.path(of: address.origin)).
      """
  }

  private var objectionToPlainHTTP: String? {
    let names = [address.host, address.hostAndPort.lowercased()]
    let isAllowed = names.contains(where: rules.plainHosts.contains)
    guard !address.usesTLS, !address.isOnThisMachine, !isAllowed else { return nil }
    return """
      \(credential.subject) was not sent, since anyone on the network could read it. Use https://, \
      or set allow_http_login = \(address.host) under [network].
      """
  }

  /// The origins of the servers that it belongs to.
  private var owners: [String] {
    if let section = credential.section, let named = rules.servers[section] {
      return [WebAddress(named)?.origin ?? named]
    }
    return known.filter { $0.hasAccepted(credential) }.map(\.origin)
  }

  /// A server that has gained TLS is still the same.
  private func isSameServer(as origin: String) -> Bool {
    address.origin == origin || address.origin == origin.replacing("http://", with: "https://")
  }
}
