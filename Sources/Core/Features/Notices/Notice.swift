/// A desktop notification, from the change that causes it until it leaves the screen.
///
/// It is stored with that change, so a crash cannot lose it. One that stays on the screen, or has
/// buttons, remains stored while it is there. So the next launch can take it over, or close it.
///
///     posted ──▶ waiting ──a server takes it──▶ shown ──answered, or no longer true──▶ removed
///                   ▲                             │
///                   └──a launch, or a new server──┘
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
    Field("hints", \.hints, sparse: true),
    Field("buttons", \.buttons),
    Field("clickPurpose", \.clickPurpose, sparse: true),
    Field("conditions", \.conditions),
    Field("alternatives", \.alternatives, sparse: true),
    Field("quotesRecords", \.quotesRecords, sparse: true),
    Field("stays", \.stays, sparse: true),
    Field("topic", \.topic, sparse: true),
    Field("isShown", \.isShown, sparse: true),
    Field("handle", \.handle, sparse: true),
  ]

  /// Its place in the queue.
  package internal(set) var key: String = ""
  package private(set) var summary: String
  package private(set) var body: String
  /// Some servers draw no buttons, so the text on the screen ends with these, as commands.
  package private(set) var hints: [Hint]
  package internal(set) var buttons: [Button]
  /// What the default button is for, as the end of a sentence that begins with "Click".
  ///
  /// It is not in the body, since the kind of click depends on the server.
  package internal(set) var clickPurpose: String?
  /// Whether it repeats users' text, which may since have been deleted, so that a purge drops it.
  var quotesRecords: Bool = false
  /// Whether it is too important to go after the few seconds that servers usually give.
  package internal(set) var stays: Bool = false
  /// A notice takes the place of an earlier one with the same topic.
  var topic: String?

  /// Whether this launch of the daemon has put it on the screen.
  var isShown: Bool = false
  /// What it was when it was last shown.
  package internal(set) var handle: Handle?

  /// What must hold for the notice and its buttons to apply.
  var conditions: Conditions = Conditions()
  /// A notice about several records has conditions for each, and applies while any of them hold.
  var alternatives: [Conditions] = []

  init(summary: String, body: String, hints: [Hint] = [], buttons: [Button] = []) {
    self.hints = hints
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

  /// Whether there is more to do once it is on the screen: hearing its buttons, or closing it.
  package var isFollowed: Bool { stays || !buttons.isEmpty }

  /// Whether another server shows it again, if the first went away before it was answered.
  ///
  /// That may be days later, so it is only for a notice that is known to be true still.
  package var outlastsServer: Bool { stays && !conditions.isEmpty }

  /// Whether what it says is still true. A goal alert is not, once the fast has been finished.
  package func applies(to state: State) -> Bool {
    conditions.hold(in: state) || alternatives.contains { $0.hold(in: state) }
  }
}

extension Notice {
  /// What a notification server knows a notice by. The same handle names the same notification.
  package struct Handle: Fielded, Equatable {
    package static let blank: Handle = Handle(bus: "", server: "", id: 0)
    package static let fields: [Field<Handle>] = [
      Field("bus", \.bus),
      Field("server", \.server),
      Field("id", \.number),
    ]

    /// The id of the bus. Its names for servers begin anew when it does.
    package private(set) var bus: String
    /// The bus's name for the server's connection.
    package private(set) var server: String
    private var number: Int

    package init(bus: String, server: String, id: UInt32) {
      self.bus = bus
      self.server = server
      number = Int(id)
    }

    package var id: UInt32 { UInt32(clamping: number) }
  }
}
