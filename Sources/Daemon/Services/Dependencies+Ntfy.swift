extension Dependencies {
  private static let overlapPause: Duration = .milliseconds(200)
  private static let overlapRetries: Int = 3

  /// Like `fetch`, but a request that ntfy turns down may be made again, each time anew.
  ///
  /// ntfy never asks for a login, so turning down a request that had none counts as asking. And it
  /// can forbid a good token while it serves another request from the same address, such as the
  /// phone's behind one router. A wrong token is answered with 401, and is not sent again.
  func fetchFromNtfy(_ makeRequest: () -> HTTP.Request) async throws -> (
    request: HTTP.Request, response: HTTP.Response
  ) {
    var retriesLeft = Self.overlapRetries
    var wasAskedForLogin = false
    while true {
      var request = makeRequest()
      if wasAskedForLogin { request.loginTiming = .atOnce }
      let response = try await fetch(request)
      let isTurnedDown = response.status.refusesLogin || response.status == .tooManyRequests
      if isTurnedDown, response.hasUnusedLogin, !wasAskedForLogin {
        wasAskedForLogin = true
        continue
      }
      let hadToken = request.credential != nil && response.objection == nil
      guard response.status == .forbidden, hadToken, retriesLeft > 0 else {
        return (request, response)
      }
      retriesLeft -= 1
      try await sleep(Self.overlapPause)
    }
  }
}
