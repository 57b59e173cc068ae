/// What a machine last said of itself. It is only for people to read and for mending files: no
/// merge depends on a machine's id, which a copy of its disk would repeat.
package struct Machine: BookkeepingRecord, Fielded {
  /// Says how far one machine has read another's changes.
  package struct Acknowledgement: Fielded, Equatable {
    package static let blank: Acknowledgement = Acknowledgement(machine: "", sent: 0)
    package static let fields: [Field<Acknowledgement>] = [
      Field("machine", \.machine),
      Field("sent", \.sent),
    ]

    fileprivate var machine: String
    /// The other machine's `sent`, as it was last read.
    fileprivate var sent: Int
  }

  /// The rules by which this release merges. 2.0.0 names none.
  private static let currentRules: Int = 2

  package static let kind: String = Catalog.localPrefix + "machines"
  package static let blank: Machine = Machine(id: "", name: "")
  package static let fields: [Field<Machine>] = [
    Field("id", \.id, required: true),
    Field("name", \.name),
    Field("at", \.at),
    Field("order", \.order),
    Field("rules", \.rules, sparse: true),
    Field("sent", \.sent, sparse: true),
    Field("hasRead", \.hasRead, sparse: true),
    Field("cannotRead", \.cannotRead, sparse: true),
    Field("hasNewKey", \.hasNewKey, sparse: true),
  ]

  package private(set) var id: String
  /// Its host name.
  package private(set) var name: String
  /// When it said so, by its own clock.
  package private(set) var at: Instant = Instant(seconds: 0)
  /// Tells its latest word, even if its clock has stepped back.
  private var order: Int = 0
  private var rules: Int = 0
  /// The `order` of its latest word that came with changes.
  private var sent: Int = 0
  package var hasRead: [Acknowledgement] = []
  /// Files that reached it damaged. A machine that has read them writes their contents again.
  package var cannotRead: [String] = []
  /// Whether it has moved to a new key, so that nothing more is to be written under this one.
  package var hasNewKey: Bool = false

  package init(id: String, name: String) {
    self.id = id
    self.name = name
  }

  package var key: String { id }

  /// Whether it still merges by the rules of 2.0.0.
  package var needsUpgrade: Bool { rules < Self.currentRules }

  /// What another machine says once it has read all that this one has sent.
  package var acknowledgement: Acknowledgement? {
    sent == 0 ? nil : Acknowledgement(machine: id, sent: sent)
  }

  /// Its next word, which outranks its `last` one.
  package func speaking(at now: Instant, after last: Machine?, withChanges: Bool = false) -> Machine
  {
    var next = self
    next.at = now
    next.order = max(now.seconds, (last?.order ?? 0) + 1)
    next.rules = Self.currentRules
    next.sent = withChanges ? next.order : last?.sent ?? 0
    next.hasRead = last?.hasRead ?? []
    return next
  }

  /// Whether it has sent changes since an `earlier` word. 2.0.0 says only that it has written.
  func hasSent(since earlier: Machine?) -> Bool {
    guard let earlier else { return true }
    return needsUpgrade ? order > earlier.order : sent > earlier.sent
  }

  /// Whether it has read the latest changes of another, or `nil` if it does not say.
  func hasCaughtUp(with other: Machine) -> Bool? {
    guard !needsUpgrade else { return nil }
    let read = hasRead.first { $0.machine == other.id }?.sent ?? 0
    return read >= other.sent
  }

  /// Whether it wrote this word after the other's latest changes, as far as their clocks tell.
  func spokeAfterChanges(of other: Machine) -> Bool {
    at.seconds >= other.sent
  }
}

extension Sequence<Machine> {
  /// The latest word of each machine, in the order of their ids.
  package var latest: [Machine] {
    let byID = Dictionary(map { ($0.id, $0) }) { first, second in
      second.isLater(than: first) ? second.completed(from: first) : first.completed(from: second)
    }
    return byID.values.sorted { first, second in first.id < second.id }
  }
}

extension State {
  /// Its host name, and the start of its id if another machine has the same.
  func shownName(of machine: Machine) -> String {
    let hasNamesake = records(Machine.self).contains { other in
      other.name == machine.name && other.id != machine.id
    }
    return hasNamesake ? "\(machine.name) \(machine.id.prefix(4))" : machine.name
  }
}

extension Machine {
  /// A word that 2.0.0 has passed on lacks the members which that release does not know.
  fileprivate func completed(from earlier: Machine) -> Machine {
    guard rules == 0 else { return self }
    var word = self
    word.rules = earlier.rules
    word.sent = earlier.sent
    word.hasRead = earlier.hasRead
    return word
  }

  /// Moving to a new key is a machine's last word under the old one.
  fileprivate func isLater(than other: Machine) -> Bool {
    hasNewKey == other.hasNewKey ? order > other.order : hasNewKey
  }
}
