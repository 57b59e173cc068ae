import Core

extension VigilFeedback {
  /// One share at a time, so that friends read them in order.
  static let shares: Self = Self(.share) { state in
    state.shares.first
  } effect: { share, dependencies in
    do {
      let request = try HTTP.Request(sending: share, to: await dependencies.services().sharing)
      try await dependencies.retrying {
        try await dependencies.fetch(request).check(for: request)
      }
      return dependencies.stamped(SharingAnswer.sent(share))
    } catch {
      let failure = try ServiceFailure(logging: error, as: .share)
      return dependencies.stamped(SharingAnswer.failed(share, reason: failure.description))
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
      headers = ["Content-Type: application/json"]
      body = share.payload.bytes
      acceptsWebPage = true
    case .ntfy:
      self.init(.post, url.withoutTrailingSlash)
      headers = ["Content-Type: text/plain; charset=utf-8", "Title: Vigil"]
      body = Array(share.message.utf8)
    }
    bearer = service.token
  }
}
