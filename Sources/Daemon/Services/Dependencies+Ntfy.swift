extension Dependencies {
  private static let overlapPause: Duration = .milliseconds(200)
  private static let overlapRetries: Int = 3

  /// Like `fetch`, but a token that is forbidden is tried again, each time in a new request.
  ///
  /// ntfy can forbid a good token while it serves another request from the same address, such as
  /// the phone's behind one router. A wrong token is answered with 401, and is not sent again.
  func fetchFromNtfy(_ makeRequest: () -> HTTP.Request) async throws -> (
    request: HTTP.Request, response: HTTP.Response
  ) {
    var retriesLeft = Self.overlapRetries
    while true {
      let request = makeRequest()
      let response = try await fetch(request)
      let isTokenForbidden = response.status == .forbidden && request.bearer != nil
      guard isTokenForbidden, retriesLeft > 0 else { return (request, response) }
      retriesLeft -= 1
      try await sleep(Self.overlapPause)
    }
  }
}
