/// All that one installation of the app has done and has not seen acknowledged.
package struct PhoneOutbox: Fielded {
  /// One thing that the user did.
  struct Entry: Fielded {
    static let blank = Entry()
    static let fields: [Field<Entry>] = [
      Field("number", \.number, required: true),
      Field("id", \.id, required: true),
      Field("at", \.at, required: true),
      Field("request", \.request, required: true),
      Field("words", \.words, sparse: true),
      Field("fast", \.fast, sparse: true),
      Field("isOfOwnRecord", \.isOfOwnRecord, sparse: true),
      Field("rewrites", \.rewrites, sparse: true),
      Field("undoes", \.undoes, sparse: true),
    ]

    /// Counts up within its installation.
    var number = 0
    /// A UUID. A record that it adds gets this id.
    var id = ""
    /// By the phone's clock, and with its offset.
    var at = Moment(Instant(seconds: 0), offset: nil)
    /// An action as it is written on the socket.
    var request = JSON.null
    /// The arguments of a `parse` query, whose action gives the request the rest of its arguments.
    var words = JSON.null
    /// For an action on a fast, in place of its `run` or `id`.
    var fast: SeenFast?
    /// Whether it is about a record that the phone has added, and knows only as it was typed. It
    /// then cannot say what it replaces.
    var isOfOwnRecord = false
    /// For an addition, such a record whose words it corrects, and which goes in its place.
    var rewrites: String?
    /// For an undo, the number of the entry to take back.
    var undoes: Int?

    var name: String { request["action"].string ?? "" }

    func validate() throws {
      guard Identifier.isWellFormed(id) else { throw id.json.isNot("a UUID") }
      try number.checkAsCounter()
    }
  }

  package static let blank = PhoneOutbox()
  package static let fields: [Field<PhoneOutbox>] = [
    Field("installation", \.installation, required: true),
    Field("serial", \.serial, required: true),
    Field("at", \.at, required: true),
    Field("acknowledged", \.acknowledged),
    Field("lacksTables", \.lacksTables, sparse: true),
    Field("hasMore", \.hasMore, sparse: true),
    Field("entries", \.entries),
  ]

  /// A UUID for one browser or installed copy, which counts its own actions.
  package private(set) var installation = ""
  /// It is higher in each outbox that it posts.
  private(set) var serial = 0
  private(set) var at = Instant(seconds: 0)
  /// The last of its actions that it has seen acknowledged.
  private(set) var acknowledged = 0
  /// Whether the head names tables that it has not got, and that the relay did not have.
  private(set) var lacksTables = false
  /// Whether further actions wait, for which it had no room.
  private(set) var hasMore = false
  /// By their numbers.
  private(set) var entries: [Entry] = []

  package func validate() throws {
    guard Identifier.isWellFormed(installation) else { throw installation.json.isNot("a UUID") }
    try serial.checkAsCounter()
    try acknowledged.checkAsCounter()
    guard entries.count <= Limit.outboxActions else {
      throw Refusal(.tooLarge, "An outbox may have \(Limit.outboxActions) actions.")
    }
  }
}

extension PhoneJob {
  /// Whether the store has yet to hear of it. One that is replayed has nothing new.
  package func isNew(_ outbox: PhoneOutbox) -> Bool {
    pairing.stage == .active && state.accepts(outbox, on: pairing.key)
  }
}

extension State {
  fileprivate func accepts(_ outbox: PhoneOutbox, on pairing: String) -> Bool {
    if let known = installations[outbox.installation] { return outbox.serial > known.serial }
    return installations(on: pairing).count < Limit.installationsPerDevice
  }
}

extension Transaction {
  /// Queues the actions that are new, which are then applied one by one.
  mutating func takeOutboxes(from sighting: Sighting, for pairing: inout Pairing) {
    guard pairing.stage == .active, var device = pairing.device else { return }
    if pairing.hasHadDelivery(at: now) { pairing.isWaitingMessageOvertaken = true }
    for outbox in sighting.outboxes where state.accepts(outbox, on: pairing.key) {
      take(outbox, on: pairing.key)
      // The relay keeps what the page posts, so earlier losses are no reason to hold back the answer.
      pairing.surprises = 0
      device.heard = max(device.heard ?? Instant(seconds: 0), min(outbox.at, now))
      if outbox.lacksTables { device.checkView(at: now) }
      if !outbox.entries.isEmpty { device.noteChange(dueAt: now) }
    }
    pairing.device = device
  }

  private mutating func take(_ outbox: PhoneOutbox, on pairing: String) {
    // The page can be ahead of a store that was put back together with the phone's file.
    skipActions(of: outbox.installation, on: pairing, upTo: outbox.acknowledged)
    var installation =
      state.installations[outbox.installation] ?? Installation(key: outbox.installation)
    installation.pairing = pairing
    installation.serial = outbox.serial
    installation.heard = now
    installation.hasMore = outbox.hasMore
    installation.refusals.removeAll { refusal in
      refusal.number <= outbox.acknowledged && !state.mayChange(refusal)
    }

    let new = outbox.entries.filter { entry in entry.number > installation.received }
    installation.refuseReusedNumbers(among: outbox.entries)
    if let last = new.max(by: { first, second in first.number < second.number }) {
      installation.received = last.number
      installation.lastID = last.id
    }
    put(installation)
    for entry in withoutWhatWasTakenBack(new) {
      queue(entry, of: installation)
    }
  }

  /// Leaves out what the user has undone before it arrived, so that it never meets what the desk
  /// has done since: a start would become one with the desk's fast, and its discard end that.
  private func withoutWhatWasTakenBack(_ entries: [PhoneOutbox.Entry]) -> [PhoneOutbox.Entry] {
    let undone = Set(entries.compactMap(\.undoes)).intersection(entries.map(\.number))
    let standing = entries.filter { entry in !undone.contains(entry.undoes ?? entry.number) }

    let discarded = standing.filter(\.discardsFast).compactMap(\.fast?.id)
    let idleStarts = standing.filter { entry in
      entry.name == "start" && discarded.contains(entry.id)
        && state.hasFast(after: entry.at.instant)
    }.map(\.id)
    return standing.filter { entry in !idleStarts.contains(entry.fast?.id ?? entry.id) }
  }
}

extension PhoneOutbox.Entry {
  var discardsFast: Bool { name == "reset" || name == "history.remove" }
}

extension Pairing {
  /// Whether an alert has reached the phone since the last look.
  fileprivate func hasHadDelivery(at now: Instant) -> Bool {
    held.compactMap(\.dueAt).contains { time in time.lies(after: checked ?? now, upTo: now) }
  }
}

extension State {
  fileprivate func hasFast(after time: Instant) -> Bool {
    fast.isActive || firstFast(overlapping: .onwards(from: time)) { _ in true } != nil
  }
}
