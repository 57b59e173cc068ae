import Core

extension VigilFeedback {
  /// One share at a time, so that friends read them in order.
  static let shares: Self = Self(.share) { state in
    state.nextShare
  } effect: { share, dependencies in
    do {
      // A launch finds a stale share only after this effect has been queued.
      try Task.checkCancellation()
      try await dependencies.send(share)
      return dependencies.stamped(SharingAnswer.sent(share))
    } catch {
      let failure = try ServiceFailure(logging: error, as: .share)
      return dependencies.stamped(
        SharingAnswer.failed(share, reason: failure.description, isPermanent: failure.isPermanent))
    }
  }
}

extension Dependencies {
  /// An automatic share is tried once here, since the store keeps it for later attempts.
  fileprivate func send(_ share: Share) async throws {
    let service = await services().sharing
    let request = try HTTP.Request(sending: share.dated(at: stamp().now), to: service)
    guard share.isAutomatic else {
      return try await retrying { try await post(request, to: service).check(for: request) }
    }
    let response = try await post(request, to: service)
    do {
      try response.check(for: request)
    } catch let failure as ServiceFailure where response.status.isRedirect {
      // A hotel's network redirects everything to its login page, until the user has been there.
      throw ServiceFailure.passing(failure.description)
    }
  }

  private func post(_ request: HTTP.Request, to service: SharingService) async throws
    -> HTTP.Response
  {
    switch service.kind {
    case .webhook: try await fetch(request)
    case .ntfy: try await fetchFromNtfy { request }.response
    }
  }
}

extension HTTP.Request {
  /// Users' text goes in the body only, never in a header.
  fileprivate init(sending share: Share, to service: SharingService) throws {
    guard let url = service.url else {
      throw ServiceFailure.permanent("There is no url under [share] in config.ini.")
    }
    switch service.kind {
    case .webhook:
      self.init(.post, url)
      headers = ["Content-Type: application/json", "Idempotency-Key: \(share.id)"]
      body = share.payload.bytes
      acceptsWebPage = true
    case .ntfy:
      self.init(.post, url.withoutTrailingSlash)
      headers = ["Content-Type: text/plain; charset=utf-8", "Title: Vigil"]
      // ntfy has a repeat replace the message that it repeats.
      headers.append("X-Sequence-ID: \(share.id)")
      body = Array(share.message.utf8)
    }
    credential = Credential(token: service.token, in: .share)
    retriesRefusedLogin = !share.isAutomatic
  }
}
