/// One line from a client.
package struct Request: Sendable {
  package enum Kind: Sendable {
    case change(Change)
    case get(Pointer, rev: Int?)
    case watch(Watch)
    case query(Command)
  }

  /// An action or a batch, with its conditions.
  package struct Change: Sendable {
    package let body: Action.Body
    package var once: String?
    package var ifRev: Int?
    package var ifPath: Pointer?

    package init(_ body: Action.Body) { self.body = body }

    /// The action's main name, or `batch`.
    package func cause(from origin: Action.Origin) throws -> String {
      guard case .command(let command) = body else { return "batch" }
      return try Catalog.definition(of: command.name, from: origin).name
    }
  }

  package struct Watch: Sendable {
    package let pointer: Pointer
    package let wantsSnapshot: Bool
    package let wantsPatches: Bool
    package let since: Int?
    package let store: String?
  }

  /// Echoed on the reply, also when the request is refused.
  package private(set) var ref: JSON?
  package private(set) var kind: Result<Kind, Refusal>

  package init(line: ArraySlice<UInt8>) {
    do {
      let json = try JSON(parsing: line, valueLimit: Limit.values)
      var members = Members(rest: try json.object ?! Self.malformed)
      ref = try members.takeRef()
      kind = .success(try members.kind())
    } catch {
      kind = .failure(Refusal(error))
    }
  }

  fileprivate static let verbs: [String] = ["action", "batch", "get", "watch", "query"]
  fileprivate static var malformed: Refusal {
    Refusal(
      .badRequest,
      "A request is a JSON object with exactly one of \(verbs.listed("or")), as in {\"action\":\"start\"}."
    )
  }
}

/// The members of a request that have not been read yet.
private struct Members {
  var rest: JSONObject

  mutating func takeRef() throws -> JSON? {
    guard let ref = rest["ref"] else { return nil }
    guard ref.array == nil, ref.object == nil else {
      throw Refusal(.badRequest, "ref is text, a number, true, false or null.")
    }
    try checkKey("ref", ref.string)
    rest["ref"] = nil
    return ref
  }

  mutating func kind() throws -> Request.Kind {
    let verbs = Request.verbs.filter { rest[$0] != nil }
    guard verbs.count == 1 else { throw Request.malformed }
    switch verbs[0] {
    case "get":
      let kind = Request.Kind.get(try Pointer(require("get")), rev: try take("rev"))
      try expectNoMore(than: ["rev"])
      return kind
    case "watch":
      let watch = try Request.Watch(
        pointer: Pointer(require("watch")), wantsSnapshot: take("snapshot") ?? true,
        wantsPatches: take("patches") ?? true,
        since: take("since"), store: take("store"))
      try expectNoMore(than: ["snapshot", "patches", "since", "store"])
      return .watch(watch)
    case "query": return .query(try command("query"))
    default: return .change(try change())
    }
  }

  private mutating func change() throws -> Request.Change {
    let (once, ifRev, ifPath): (String?, Int?, String?) = try (
      take("once"), take("ifRev"), take("ifPath")
    )
    try checkKey("once", once)
    guard once != "" else {
      throw Refusal(.badRequest, "once is empty. Give each change a key of its own.")
    }
    guard ifPath == nil || ifRev != nil else {
      throw Refusal(.badRequest, "ifPath needs ifRev, the revision at which that part was read.")
    }
    var change = Request.Change(
      try rest["batch"] == nil ? .command(command("action")) : .batch(batch()))
    (change.once, change.ifRev, change.ifPath) = (once, ifRev, try ifPath.map(Pointer.init))
    return change
  }

  private mutating func batch() throws -> [Command] {
    let actions: [JSON] = try require("batch")
    try expectNoMore(than: ["once", "ifRev", "ifPath"])
    return try actions.enumerated().map { index, action in
      var members = Members(rest: action.object ?? JSONObject())
      guard action["action"].string == nil else { return try members.command("action") }
      var refusal = Refusal(
        .badRequest, "Each element of a batch is an action, as in {\"action\":\"start\"}.")
      refusal.index = index
      throw refusal
    }
  }

  private mutating func command(_ verb: String) throws -> Command {
    let name: String = try require(verb)
    return Command(name, members: rest)
  }

  private mutating func take<Value: Coded>(_ key: String) throws -> Value? {
    guard let json = rest[key] else { return nil }
    rest[key] = nil
    do {
      return try Value?(json: json)
    } catch let refusal as Refusal {
      throw Refusal(
        refusal.code == .tooLarge ? .tooLarge : .badRequest, "\(key): \(refusal.message)")
    }
  }

  private mutating func require<Value: Coded>(_ key: String) throws -> Value {
    try take(key) ?! Refusal(.badRequest, "\(key) cannot be null.")
  }

  private func expectNoMore(than known: [String]) throws {
    guard let key = rest.keys.first else { return }
    throw Refusal(
      .badRequest,
      "This request has no member \(key.quoted).\((known + ["ref"]).suggestion(for: key))")
  }

  private func checkKey(_ name: String, _ key: String?) throws {
    guard key?.utf8.count ?? 0 <= Limit.key else {
      throw Refusal(.tooLarge, "\(name) may be \(Limit.key) bytes long.")
    }
  }
}
