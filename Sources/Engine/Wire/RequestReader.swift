/// Takes a request's members one by one. Those that are left at the end are a command's arguments.
struct RequestReader {
  /// The member that says what kind of request it is.
  private enum Verb: String, CaseIterable {
    case action
    case batch
    case get
    case watch
    case query
  }

  private static var malformed: Refusal {
    let verbs = Verb.allCases.map(\.rawValue).listed("or")
    return Refusal(
      .badRequest,
      "A request is a JSON object with exactly one of \(verbs), as in {\"action\":\"start\"}.")
  }

  private var unread: JSONObject

  init(_ request: JSON) throws {
    guard let members = request.object else { throw Self.malformed }
    unread = members
  }

  mutating func readRef() throws -> JSON? {
    guard let ref = unread["ref"] else { return nil }
    guard ref.array == nil, ref.object == nil else {
      throw Refusal(.badRequest, "ref is text, a number, true, false or null.")
    }
    try Self.checkLength(of: ref.string, called: "ref")
    unread["ref"] = nil
    return ref
  }

  mutating func readKind(from origin: Action.Origin, in vocabulary: Vocabulary) throws
    -> Request.Kind
  {
    let verbs = Verb.allCases.filter { unread[$0.rawValue] != nil }
    guard let verb = verbs.first, verbs.count == 1 else { throw Self.malformed }
    switch verb {
    case .action, .batch: return .change(try readChange(verb, from: origin, in: vocabulary))
    case .get: return try readGet()
    case .watch: return .watch(try readWatch())
    case .query: return .query(try vocabulary.question(readCommand(.query)))
    }
  }

  private mutating func readGet() throws -> Request.Kind {
    let pointer = try Pointer(require(.get))
    let rev: Int? = try take("rev")
    try refuseUnread(known: ["rev"])
    return .get(pointer, rev: rev)
  }

  private mutating func readWatch() throws -> Request.Watch {
    let watch = Request.Watch(
      pointer: try Pointer(require(.watch)),
      wantsSnapshot: try take("snapshot") ?? true,
      wantsPatches: try take("patches") ?? true,
      since: try take("since"),
      store: try take("store"))
    try refuseUnread(known: ["snapshot", "patches", "since", "store"])
    return watch
  }

  private mutating func readChange(
    _ verb: Verb, from origin: Action.Origin, in vocabulary: Vocabulary
  ) throws -> ChangeRequest {
    let once: String? = try take("once")
    let ifRev: Int? = try take("ifRev")
    let ifPath: String? = try take("ifPath")
    let allowsUndo: Bool? = try take("undoable")
    try Self.checkLength(of: once, called: "once")
    if once == "" {
      throw Refusal(.badRequest, "once is empty. Give each change a key of its own.")
    }
    if ifPath != nil, ifRev == nil {
      throw Refusal(.badRequest, "ifPath needs ifRev, the revision at which that part was read.")
    }

    let written: WrittenAction =
      verb == .batch ? .batch(try readBatch()) : .command(try readCommand(.action))
    var change = ChangeRequest(written, from: origin, in: vocabulary)
    change.once = once
    change.allowsUndo = allowsUndo ?? true
    change.ifRev = ifRev
    change.ifPath = try ifPath.map { try Pointer($0) }
    return change
  }

  private mutating func readBatch() throws -> [Command] {
    let elements: [JSON] = try require(.batch)
    try refuseUnread(known: Request.outerMembers)
    return try elements.enumerated().map { index, element in
      guard element[Verb.action.rawValue].string != nil else {
        var refusal = Refusal(
          .badRequest, "Each element of a batch is an action, as in {\"action\":\"start\"}.")
        refusal.index = index
        throw refusal
      }
      var reader = try RequestReader(element)
      return try reader.readCommand(.action)
    }
  }

  private mutating func readCommand(_ verb: Verb) throws -> Command {
    let name: String = try require(verb)
    return Command(name, arguments: unread)
  }

  /// Removes and decodes a member. `null` is the same as leaving it out.
  private mutating func take<Value: Coded>(_ key: String) throws -> Value? {
    guard let json = unread[key] else { return nil }
    unread[key] = nil
    do {
      return try Value?(json: json)
    } catch let refusal as Refusal {
      // The fault is in the request itself, and not in an action's argument.
      let code: Refusal.Code = refusal.code == .tooLarge ? .tooLarge : .badRequest
      throw Refusal(code, "\(key): \(refusal.message)")
    }
  }

  private mutating func require<Value: Coded>(_ verb: Verb) throws -> Value {
    guard let value: Value = try take(verb.rawValue) else {
      throw Refusal(.badRequest, "\(verb.rawValue) cannot be null.")
    }
    return value
  }

  private func refuseUnread(known: [String]) throws {
    guard let key = unread.keys.first else { return }
    let suggestion = (known + ["ref"]).suggestion(for: key)
    throw Refusal(.badRequest, "This request has no member \(key.quoted).\(suggestion)")
  }

  private static func checkLength(of key: String?, called name: String) throws {
    guard let key, key.utf8.count > Limit.key else { return }
    throw Refusal(.tooLarge, "\(name) may be \(Limit.key) bytes long.")
  }
}
