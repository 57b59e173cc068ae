/// A notification that waits to be shown. It is stored with the change that caused it, so a crash cannot lose it.
package struct Notice: Record, Fielded, Hashable {
  package struct Button: Fielded {
    package static let blank: Button = Button("", Command(""))
    package static let fields: [Field<Button>] = [
      Field("label", \.label), Field("action", \.name), Field("arguments", \.arguments),
    ]

    package private(set) var label: String
    private var name: String
    private var arguments: JSON

    init(_ label: String, _ command: Command) {
      (self.label, name, arguments) = (label, command.name, .object(command.arguments))
    }

    package var command: Command { Command(name, members: arguments.object ?? JSONObject()) }
  }

  package static let kind: String = "notices"
  package static let layout: Layout = .hidden
  package static let blank: Notice = Notice(summary: "", body: "")
  package static let fields: [Field<Notice>] = [
    Field("key", \.key), Field("summary", \.summary), Field("body", \.body),
    Field("buttons", \.buttons),
    Field("conditions", \.conditions), Field("quotesRecords", \.quotesRecords, sparse: true),
  ]
  /// With no notification server, no more than this many wait.
  static let limit: Int = 64

  package fileprivate(set) var key: String = ""
  package var summary: String
  package var body: String
  package var buttons: [Button] = []
  /// Whether it repeats users' text, which may since have been deleted, so that a purge drops it.
  var quotesRecords: Bool = false
  /// Pointers and the values that they must still have for the notice, and its buttons, to apply.
  fileprivate var conditions: JSON = [:]

  init(summary: String, body: String, buttons: [Button] = []) {
    self.summary = summary.shortened(to: 200)
    self.body = body.shortened(to: 2000)
    self.buttons = buttons
  }

  package static func == (left: Notice, right: Notice) -> Bool { left.key == right.key }
  package func hash(into hasher: inout Hasher) { hasher.combine(key) }

  /// The action that takes the notice out of the queue.
  package var shown: Command { Command("notice.shown", ["id": key.json]) }

  package func applies(to state: State) -> Bool {
    (conditions.object ?? JSONObject()).allSatisfy { pointer, value in
      (try? Pointer(pointer)).flatMap(state.value) ?? .null == value
    }
  }
}

extension State {
  package var notices: Records<Notice> { records(Notice.self) }

  /// Queues a notice, which is dropped unseen if the values at `pointers` change first.
  mutating func post(_ notice: Notice, while pointers: [Pointer]) {
    guard preferences.notifies else { return }
    var notice = notice
    self[counter: Notice.kind] += 1
    notice.key = self[counter: Notice.kind].padded(12)
    notice.conditions = .object(
      JSONObject(pointers.map { ($0.description, value(at: $0) ?? .null) }))
    put(notice)
    if notices.count > Notice.limit,
      let oldest = notices.first(where: { $0.buttons.isEmpty }) ?? notices.makeIterator().next()
    {
      remove(oldest)
    }
  }
}

extension Domain {
  static let notices: Domain = Domain(
    types: [Notice.self],
    actions: [
      .own("notice.shown", [Parameter.id]) { state, arguments in
        state.write(Notice.self, try arguments.require(.id), nil)
      }
    ],
    settle: { state in
      guard !state.notices.isEmpty else { return }
      for notice in state.notices
      where !notice.applies(to: state) || state.hasRaised("wipe")
        || notice.quotesRecords && state.hasRaised("purge")
      {
        state.remove(notice)
      }
    })
}
