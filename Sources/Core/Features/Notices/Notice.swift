/// A notification that waits to be shown.
///
/// It is stored with the change that caused it, so a crash cannot lose it, and is removed once a
/// notification server has taken it.
package struct Notice: BookkeepingRecord, Fielded, Hashable {
  /// The most characters that are shown.
  static let summaryLimit: Int = 200
  private static let bodyLimit: Int = 2000

  package static let kind: String = "notices"
  package static let blank: Notice = Notice(summary: "", body: "")
  package static let fields: [Field<Notice>] = [
    Field("key", \.key),
    Field("summary", \.summary),
    Field("body", \.body),
    Field("buttons", \.buttons),
    Field("conditions", \.conditions),
    Field("quotesRecords", \.quotesRecords, sparse: true),
  ]

  /// Its place in the queue.
  package fileprivate(set) var key: String = ""
  package private(set) var summary: String
  package private(set) var body: String
  package internal(set) var buttons: [Button]
  /// Whether it repeats users' text, which may since have been deleted, so that a purge drops it.
  var quotesRecords: Bool = false
  /// Pointers, and the values that they must still have for the notice and its buttons to apply.
  fileprivate var conditions: JSON = [:]

  init(summary: String, body: String, buttons: [Button] = []) {
    self.summary = summary.shortened(to: Self.summaryLimit)
    self.body = body.shortened(to: Self.bodyLimit)
    self.buttons = buttons
  }

  package static func == (left: Notice, right: Notice) -> Bool {
    left.key == right.key
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(key)
  }

  /// Whether what it says is still true. A goal alert is not, once the fast has been finished.
  package func applies(to state: State) -> Bool {
    guard let conditions = conditions.object else { return true }
    return conditions.allSatisfy { path, expected in
      // The paths were written from pointers, so only damage can spoil one. It then names nothing.
      let value = (try? Pointer(path)).flatMap(state.value(at:)) ?? .null
      return value == expected
    }
  }
}

extension Notice {
  /// A button, with the command that pressing it sends.
  package struct Button: Fielded {
    package static let blank: Button = Button("", Command(""))
    package static let fields: [Field<Button>] = [
      Field("label", \.label),
      Field("action", \.name),
      Field("arguments", \.arguments),
    ]

    package private(set) var label: String
    private var name: String
    private var arguments: JSON

    init(_ label: String, _ command: Command) {
      self.label = label
      name = command.name
      arguments = .object(command.arguments)
    }

    /// What pressing it asks for.
    package var request: ChangeRequest {
      let command = Command(name, arguments: arguments.object ?? JSONObject())
      return ChangeRequest(.command(command), from: .button)
    }
  }
}

extension State {
  /// The notices that wait, oldest first.
  package var notices: Records<Notice> { records(Notice.self) }
}

extension Transaction {
  /// With no notification server, no more than this many notices wait.
  private static let noticeLimit: Int = 64

  /// Queues a notice, which is dropped unseen if a value at one of `pointers` changes first.
  mutating func post(_ notice: Notice, whileUnchanged pointers: [Pointer] = []) {
    guard preferences.notices.isEnabled else { return }
    var queued = notice
    queued.key = nextQueueKey(for: Notice.self)
    let conditions = pointers.map { pointer in
      (pointer.description, state.value(at: pointer) ?? .null)
    }
    queued.conditions = .object(JSONObject(conditions))
    put(queued)

    guard state.notices.count > Self.noticeLimit else { return }
    // One with buttons still asks something of the user, so the others go first.
    let oldestPlain = state.notices.first { $0.buttons.isEmpty }
    if let oldest = oldestPlain ?? state.notices.first { remove(oldest) }
  }
}
