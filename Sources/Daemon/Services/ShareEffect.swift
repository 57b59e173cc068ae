import Core

extension VigilFeedback {
  /// One share at a time, so that friends read them in order.
  static let shares: Self = Self("share") {
    Array($0.shares.prefix(1))
  } effect: { share, dependencies in
    do {
      let request = try HTTP.Request(share, await dependencies.services())
      _ = try await dependencies.retrying { try await dependencies.fetch(request).checked(request) }
      return dependencies.own(share.ended(error: nil))
    } catch {
      return dependencies.own(
        share.ended(error: try ServiceFailure(error, in: "share").description))
    }
  }
}

extension HTTP.Request {
  /// Users' text goes in the body only, never in a header.
  fileprivate init(_ share: Share, _ services: Services) throws {
    let url =
      try services.shareURL
      ?! ServiceFailure("There is no url under [share] in config.ini.", isPermanent: true)
    self.init(method: "POST", url: url, bearer: services.shareToken)
    if services.sharesByWebhook {
      (headers, body, acceptsWebPage) = (
        ["Content-Type: application/json"], share.payload.bytes, true
      )
    } else {
      self.url = url.withoutTrailingSlash
      headers = ["Content-Type: text/plain; charset=utf-8", "Title: Vigil"]
      body = Array((share.payload["message"].string ?? "").utf8)
    }
  }
}
