/// Why a service did not do what was asked. It never holds an address's path or a credential.
struct ServiceFailure: Error, CustomStringConvertible {
  let description: String
  /// Whether trying again cannot help until the user changes something.
  let isPermanent: Bool

  static func permanent(_ description: String) -> ServiceFailure {
    ServiceFailure(description: description, isPermanent: true)
  }

  static func passing(_ description: String) -> ServiceFailure {
    ServiceFailure(description: description, isPermanent: false)
  }

  /// A hotel's or a train's network answers every request with its own page.
  static func webPage(from request: HTTP.Request) -> ServiceFailure {
    .passing("\(request.host) answered with a web page, which may be a login page.")
  }
}

extension ServiceFailure {
  /// Logs any error from an effect as a failure. If the effect was cancelled, this throws instead.
  init(logging error: any Error, as topic: Log.Topic) throws {
    try Task.checkCancellation()
    self = error as? ServiceFailure ?? .permanent("\(error)")
    // The weather's failures name the place.
    Log.write(topic, topic == .weather ? description.withoutQuotations : description)
  }
}
