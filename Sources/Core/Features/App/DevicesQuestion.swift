/// One phone in the answer to the `app.devices` query.
package struct DeviceReport: Fielded {
  package static let blank = DeviceReport()
  package static let fields: [Field<DeviceReport>] = [
    Field("name", \.name), Field("stage", \.stage), Field("relay", \.relay), Field("url", \.url),
    Field("heard", \.heard), Field("isUpToDate", \.isUpToDate), Field("alertAt", \.alertAt),
    Field("problem", \.problem, sparse: true), Field("error", \.error, sparse: true),
    Field("cure", \.cure, sparse: true),
  ]

  package var name = ""
  package var stage = Pairing.Stage.trial
  package var relay = Pairing.blank.server
  var url = ""
  /// When its page last posted.
  package var heard: Instant?
  /// Whether the relay has all that it should.
  package var isUpToDate = false
  /// When the goal alert that waits on the relay is due.
  package var alertAt: Instant?
  var problem: PhoneProblem.Kind?
  package var error: String?
  package var cure: String?
}

/// The `app.devices` query.
struct DevicesQuestion: StateQuestion {
  static let query = Query(
    "app.devices",
    summary: """
      The phones with the app, each with its `name`, its `relay`, when it was last `heard`, and any \
      `problem`. One that is `retired` is shut out, and its messages are still to be withdrawn.
      """
  ) { _ in DevicesQuestion() }

  func isQuick(in state: State) -> Bool { true }

  func answer(from state: State, at stamp: Stamp) -> [DeviceReport] {
    state.devices.map { pairing, device in
      var report = DeviceReport(
        name: device.name, stage: pairing.stage, relay: pairing.server, url: device.page.url,
        heard: device.heard)
      let plan = PhonePlan(pairing: pairing, state: state, stamp: stamp)
      report.isUpToDate = device.isViewCurrent && plan.nextStep == nil
      if let alert = pairing.message(in: .alert), alert.isWaiting(at: stamp.now) {
        report.alertAt = alert.dueAt
      }
      let problem = pairing.problemOfDevice
      report.problem = problem?.kind
      report.error = problem?.message
      report.cure = problem?.kind.cureForDevice
      return report
    }
  }
}

/// The answer to the `app.link` query.
package struct AppLink: Fielded {
  package static let blank = AppLink(name: "", link: "", alerts: .blank)
  package static let fields: [Field<AppLink>] = [
    Field("name", \.name), Field("link", \.link), Field("alerts", \.alerts),
  ]

  package var name: String
  /// The page's address, with the relay and the secret in its fragment.
  package var link: String
  package var alerts: PhoneLink

  package init(name: String, link: String, alerts: PhoneLink) {
    self.name = name
    self.link = link
    self.alerts = alerts
  }
}

extension Secret {
  package static let appLink = Secret(name: "app link")
}
