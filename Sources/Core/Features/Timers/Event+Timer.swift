extension Event {
  package init(_ name: Name, timer: String?) {
    self.init(name, details: Self.details(timer: timer))
  }

  /// The timer that it happened to.
  package var timer: String? { details["timer"]?.string }

  static func details(timer: String?) -> JSONObject {
    JSONObject(timer.map { [("timer", $0.json)] } ?? [])
  }
}

extension Transaction {
  /// Notes that something happened to a timer, or to the run with this id.
  package mutating func raise(_ name: Event.Name, timer: String?, id: String? = nil) {
    raise(name, id: id, details: Event.details(timer: timer))
  }
}

extension EventDefinition.Member {
  /// Any timer, which may be the fast.
  package static let timer = Self("timer", "its name")
  static let otherTimer = Self("timer", "its name, which is never `fast`")
}
