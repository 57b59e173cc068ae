/// What a machine last said of itself. It is only for people to read and for mending files: no
/// merge depends on a machine's id, which a copy of its disk would repeat.
package struct Machine: BookkeepingRecord, Fielded {
  package static let kind: String = Catalog.localPrefix + "machines"
  package static let blank: Machine = Machine(id: "", name: "")
  package static let fields: [Field<Machine>] = [
    Field("id", \.id, required: true),
    Field("name", \.name),
    Field("at", \.at),
    Field("order", \.order),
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
  /// Files that reached it damaged. A machine that has read them writes their contents again.
  package var cannotRead: [String] = []
  /// Whether it has moved to a new key, so that nothing more is to be written under this one.
  package var hasNewKey: Bool = false

  package init(id: String, name: String) {
    self.id = id
    self.name = name
  }

  package var key: String { id }

  /// Its next word, which outranks its `last` one.
  package func speaking(at now: Instant, after last: Machine?) -> Machine {
    var next = self
    next.at = now
    next.order = max(now.seconds, (last?.order ?? 0) + 1)
    return next
  }
}

extension Sequence<Machine> {
  /// The latest word of each machine, in the order of their ids.
  package var latest: [Machine] {
    let byID = Dictionary(map { ($0.id, $0) }) { first, second in
      second.isLater(than: first) ? second : first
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
  /// Moving to a new key is a machine's last word under the old one.
  fileprivate func isLater(than other: Machine) -> Bool {
    hasNewKey == other.hasNewKey ? order > other.order : hasNewKey
  }
}
