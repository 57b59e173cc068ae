import Core

/// The codes in ntfy's error replies that Vigil tells apart.
private enum NtfyError: Int {
  case delayWithoutCache = 40002
  case delayTooLong = 40006
  case tooManyRequests = 42901
  case dailyQuota = 42908
  case tooManyWrongLogins = 42909
}

extension HTTP.Response {
  /// Whether requests have only come too quickly.
  var isRateLimit: Bool { ntfyError == .tooManyRequests }

  fileprivate var ntfyError: NtfyError? {
    guard !status.isSuccess, let reply = try? JSON(parsing: body[...]) else { return nil }
    return reply["code"].int.flatMap(NtfyError.init)
  }
}

extension PhoneProblem {
  static func notNtfy(_ server: PhoneServer) -> PhoneProblem {
    PhoneProblem(.unreachable, "\(server.host) does not answer as an ntfy server does.")
  }

  static func tooOld(_ server: PhoneServer) -> PhoneProblem {
    PhoneProblem(
      .tooOld,
      "\(server.host) is too old: without sequence ids it cannot move or withdraw an alert.")
  }

  /// Any error from an effect. If the effect was cancelled, this throws instead.
  init(_ error: any Error) throws {
    try Task.checkCancellation()
    self = error as? PhoneProblem ?? PhoneProblem(.unreachable, "\(error)")
  }

  /// Throws unless a request succeeded. The server's words are left out, as they can echo a topic.
  static func check(_ response: HTTP.Response, to request: HTTP.Request, on server: PhoneServer)
    throws
  {
    let host = server.host
    let status = response.status
    switch response.ntfyError {
    case .dailyQuota:
      throw PhoneProblem(.quota, "The day's quota of messages on \(host) is spent.")
    case .tooManyWrongLogins:
      throw PhoneProblem(.login, "\(host) has had too many wrong logins from this address.")
    case .delayWithoutCache, .delayTooLong:
      throw PhoneProblem(.unsuitable, "\(host) does not hold a message for three days.")
    case .tooManyRequests, nil:
      break
    }

    // A hotel's network answers every request with its own page, or a redirect to that.
    if response.isWebPage, !status.mayPass { throw ServiceFailure.webPage(from: request) }
    if status.isRedirect {
      let reason = "\(host) redirects, to a login page or to an address that it prefers."
      throw PhoneProblem(.unreachable, reason)
    }
    if status.refusesLogin {
      if let objection = response.objection {
        throw PhoneProblem(.login, "\(host) needs a login. \(objection)")
      }
      let reason = request.credential == nil ? "needs a login" : "does not accept the token's login"
      throw PhoneProblem(.login, "\(host) \(reason).")
    }
    let isUnknownPath = status == .notFound || status == .methodNotAllowed
    if isUnknownPath { throw request.method == .delete ? tooOld(server) : notNtfy(server) }
    try response.check(for: request)
  }
}
