extension Refusal.Code {
  /// No action has that name.
  public static let unknownAction: Refusal.Code = Refusal.Code(rawValue: "unknown_action")
  /// The database cannot be read or written.
  public static let storage: Refusal.Code = Refusal.Code(rawValue: "storage")
  /// The feature needs a setting first.
  public static let notConfigured: Refusal.Code = Refusal.Code(rawValue: "not_configured")
  /// The daemon serves another user.
  package static let forbidden: Refusal.Code = Refusal.Code(rawValue: "forbidden")
}

extension Refusal {
  /// Any error that is not a refusal comes from the system underneath the store.
  package init(_ error: any Error) {
    self = error as? Refusal ?? Refusal(.storage, "\(error)")
  }

  /// Reads a reply whose `ok` is false.
  package init(reply: JSON) {
    let error = reply["error"]
    let code = Code(rawValue: error["code"].string ?? "")
    self.init(code, error["message"].string ?? "The daemon refused.")
    index = error["index"].int
    isUsage = error["usage"] == true
    // The message stands without the hints, so one that cannot be read must not hide it.
    hints = (try? [Hint](json: error["hints"])) ?? []
  }

  /// The reply that tells a client of it. A batch's `index` is both in the error and beside it.
  package var reply: JSON {
    var error: JSON = ["code": code.rawValue.json, "message": message.json]
    error = error.with("index", index?.json).with("usage", isUsage ? true : nil)
    if let first = hints.first {
      error = error.with("hint", first.request).with("hints", hints.json)
    }
    let reply: JSON = ["ok": false, "error": error]
    return reply.with("index", index?.json)
  }
}

extension Hint: Fielded {
  package static let blank = Hint(request: [:], purpose: "")
  package static let fields: [Field<Hint>] = [
    Field("request", \.request), Field("purpose", \.purpose),
  ]
}
