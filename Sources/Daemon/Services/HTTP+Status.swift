extension HTTP {
  /// A response's status code.
  struct Status: RawRepresentable, Equatable, Sendable {
    static let ok: Status = Status(rawValue: 200)
    static let badRequest: Status = Status(rawValue: 400)
    static let unauthorized: Status = Status(rawValue: 401)
    static let paymentRequired: Status = Status(rawValue: 402)
    static let forbidden: Status = Status(rawValue: 403)
    static let notFound: Status = Status(rawValue: 404)
    static let methodNotAllowed: Status = Status(rawValue: 405)
    static let requestTimeout: Status = Status(rawValue: 408)
    static let conflict: Status = Status(rawValue: 409)
    static let locked: Status = Status(rawValue: 423)
    static let tooEarly: Status = Status(rawValue: 425)
    static let tooManyRequests: Status = Status(rawValue: 429)
    static let internalServerError: Status = Status(rawValue: 500)
    static let notImplemented: Status = Status(rawValue: 501)
    static let badGateway: Status = Status(rawValue: 502)
    static let insufficientStorage: Status = Status(rawValue: 507)

    let rawValue: Int

    var isSuccess: Bool { (200..<300).contains(rawValue) }
    var isRedirect: Bool { (300..<400).contains(rawValue) }
    var refusesLogin: Bool { self == .unauthorized || self == .forbidden }
    private var isServersFault: Bool { rawValue >= 500 }

    /// Whether the same request may succeed later.
    var mayPass: Bool {
      isServersFault || [.requestTimeout, .locked, .tooEarly, .tooManyRequests].contains(self)
    }

    /// What a failure means, and its cure where there is one.
    var meaning: String {
      switch self {
      case .badRequest: "the request was not understood"
      case .unauthorized: "the credentials are missing or wrong; check config.ini"
      case .forbidden: "access is forbidden; check the credentials in config.ini"
      case .notFound: "nothing is at that address; check the one that is set"
      case .tooManyRequests: "too many requests"
      case .insufficientStorage: "it is out of space"
      case _ where isRedirect: "it redirects; give Vigil the new address"
      case _ where isServersFault: "the server failed"
      default: "the request was refused"
      }
    }
  }
}
