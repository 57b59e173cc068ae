/// How the phones with the app stand, as watchers see it. All of it follows from the ``Pairing``s.
package struct AppStatus: LinkStatus {
  package static let kind = "app"
  package static let nature = Nature.status(isExported: false)
  package static let layout = Layout.single
  package static let blank = AppStatus()
  package static let defaults = [blank]
  package static let fields: [Field<AppStatus>] = [
    Field("status", \.status),
    Field("error", \.error, sparse: true),
  ]

  package private(set) var status = Phone.Status.unset
  /// The first phone's that has a problem, with its cure.
  package private(set) var error: String?
}

extension AppStatus {
  init(in state: State) {
    let pairings = state.devices.map(\.pairing)
    let retired = pairings.filter { pairing in pairing.stage == .retired }
    let current = pairings.filter { pairing in pairing.stage != .retired }
    if current.contains(where: \.isAsked) {
      status = .checking
    } else if retired.contains(where: { pairing in pairing.urgency != .routine }) {
      status = .leaving
    } else if let problem = current.compactMap(\.problemOfDevice).first {
      status = .failed
      error = "\(problem) \(problem.kind.cureForDevice)"
    } else if !current.isEmpty {
      status = .ready
    }
  }
}

extension PhoneProblem.Kind {
  var cureForDevice: String {
    switch self {
    case .quota:
      """
      The relay renews its quota each day. Until then, what is done on the phone stays there or on \
      the relay, and its view is not updated.
      """
    case .topicsLost: "Unpair this phone, and pair it again."
    default: cure
    }
  }
}
