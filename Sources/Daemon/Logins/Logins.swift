import Core
import Synchronization

/// Every web request passes through here, and this alone decides whether it gets its credential.
///
/// - A credential belongs to the server that first accepted it, or to the one that `server` names.
/// - Nothing that can be read off the network goes to another machine over `http://`.
/// - A password goes by Basic only if the server asks for that, and has never used Digest.
///
/// A request whose credential is withheld goes out without it. If it fails, its response says why.
final class Logins: Sendable {
  typealias Perform = @Sendable (HTTP.Request, HTTP.Authorization?) async throws -> HTTP.Response

  private let servers: KnownServers
  private let rules: @Sendable () async -> LoginRules
  private let now: @Sendable () -> Instant
  private let perform: Perform
  private let pauses: Pauses = Pauses()
  /// The origins that have asked for Basic over TLS. Nobody else can answer there, so they need
  /// not ask again at each request.
  private let basicOrigins: Mutex<Set<String>> = Mutex([])

  init(
    servers: KnownServers, rules: @escaping @Sendable () async -> LoginRules,
    now: @escaping @Sendable () -> Instant, perform: @escaping Perform
  ) {
    self.servers = servers
    self.rules = rules
    self.now = now
    self.perform = perform
  }

  func fetch(_ written: HTTP.Request) async throws -> HTTP.Response {
    // libcurl says what is wrong with an address that is none.
    guard let address = WebAddress(written.url) else { return try await perform(written, nil) }
    var request = written
    if let login = address.login {
      request.url = address.withoutCredentials
      request.credential = written.credential ?? Credential(section: nil, secret: login)
    }
    guard let credential = request.credential else { return try await send(request, to: address) }

    let policy = try LoginPolicy(
      for: credential, at: address, rules: await rules(), servers: servers)
    if let objection = policy.objection {
      var response = try await send(request, to: address)
      response.objection = objection
      return response
    }
    if request.loginTiming == .ifAcceptedBefore, !policy.isBound {
      var response = try await send(request, to: address)
      response.hasUnusedLogin = true
      return response
    }
    return try await logIn(request, under: policy)
  }

  /// Binds a credential that was in use before its server was known here, as under 2.0.0.
  func adopt(_ credential: Credential?, for url: String) throws {
    guard let credential else { return }
    let accepted = try servers.all().flatMap(\.accepted)
    guard !accepted.contains(where: { $0.section == credential.section }) else { return }
    // Parsing loads libcurl, which a launch with nothing to adopt can do without.
    guard let origin = WebAddress(url)?.origin else { return }
    try servers.accept(credential, at: origin)
  }

  private func logIn(_ written: HTTP.Request, under policy: LoginPolicy) async throws
    -> HTTP.Response
  {
    var request = written
    var authorization: HTTP.Authorization?
    switch policy.credential.secret {
    case .password(let user, let password):
      return try await logIn(request, as: user, password: password, under: policy)
    case .token(let token):
      authorization = .bearer(token)
    case .key(let parameter, let key):
      request.url += "&\(parameter)=\(key.percentEncoded())"
    }
    let attempt = Pauses.Attempt(origin: policy.address.origin, credential: policy.credential)
    let response = try await send(request, with: authorization, as: attempt)
    if response.status.isSuccess { try servers.accept(policy.credential, at: attempt.origin) }
    return response
  }

  private func logIn(
    _ request: HTTP.Request, as user: String, password: String, under policy: LoginPolicy
  ) async throws -> HTTP.Response {
    let origin = policy.address.origin
    let allowsBasic = policy.objectionToBasic == nil
    let hasAsked = request.loginTiming == .atOnce || basicOrigins.withLock { $0.contains(origin) }
    var scheme = HTTP.Authorization.Scheme.digest
    if allowsBasic { scheme = hasAsked ? .basic : .whicheverIsAsked }

    let attempt = Pauses.Attempt(
      origin: origin, credential: policy.credential, allowsBasic: allowsBasic)
    var response = try await send(
      request, with: .password(user: user, password, scheme), as: attempt)

    let wentByDigest = scheme != .basic && response.askedForDigest
    let wentByBasic = allowsBasic && !wentByDigest && (scheme == .basic || response.askedForBasic)
    guard wentByDigest || wentByBasic else {
      response.hasUnusedLogin = allowsBasic
      if response.status.refusesLogin { response.objection = policy.objectionToBasic }
      return response
    }
    let isAccepted = response.status != .unauthorized && !response.status.mayPass
    let staysWithBasic = isAccepted && wentByBasic && policy.address.usesTLS
    basicOrigins.withLock { origins in
      if staysWithBasic { origins.insert(origin) } else { origins.remove(origin) }
    }
    if isAccepted { try servers.accept(policy.credential, at: origin, byDigest: wentByDigest) }
    return response
  }

  /// Sends a request without its credential.
  private func send(_ request: HTTP.Request, to address: WebAddress) async throws -> HTTP.Response {
    try await send(request, with: nil, as: Pauses.Attempt(origin: address.origin))
  }

  private func send(
    _ request: HTTP.Request, with authorization: HTTP.Authorization?, as attempt: Pauses.Attempt
  ) async throws -> HTTP.Response {
    let earlier = pauses.response(
      to: attempt, retriesRefusedLogin: request.retriesRefusedLogin, at: now())
    if let earlier { return earlier }
    let response = try await perform(request, authorization)
    pauses.note(response, to: attempt, at: now())
    return response
  }
}
