/// The settings that reducers may see. None is secret.
package struct Preferences: Sendable, Equatable {
  static let standardGoal: Int = 16 * 3600

  package var goal: Int = standardGoal
  /// By weekday, Monday first.
  var weekdayGoals: [Int?] = Array(repeating: nil, count: 7)
  var window: Int?
  var reminderBeforeGoal: Int?
  var remindsOfWindow: Bool = false
  /// Seconds after midnight.
  var todoTime: Int = 9 * 3600
  var snooze: Int = 3600
  package var notifies: Bool = true
  var fastSummary: String = "Fasting goal reached"
  var timerSummary: String = "{timer}: goal reached"
  var goalBody: String = "{goal}, from {start} to {end}."
  /// As the notification specification counts: 0 is low, 2 critical.
  package var urgency: UInt8 = 1
  package var usesTwelveHours: Bool = false
  var showsStreaks: Bool = true
  package var provider: Provider = .openMeteo
  var units: Units = .metric
  package var canShare: Bool = false
  var shareName: String?
  var sharedEvents: [String] = []
  package var hasCloud: Bool = false
  var cloudDelay: Int?

  package init() {}
}

/// Addresses and credentials. Only effects see these.
package struct Services: Sendable, Equatable {
  package var weatherURL: String?
  package var geocodingURL: String?
  package var weatherKey: String?
  package var sharesByWebhook: Bool = false
  package var shareURL: String?
  package var shareToken: String?
  package var cloudURL: String?
  package var cloudUser: String?
  package var cloudPassword: String?
  package var cloudPasswordFile: String?
}
