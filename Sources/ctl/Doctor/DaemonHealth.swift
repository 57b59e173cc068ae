import Client
import Core

/// What the daemon says of itself.

struct DaemonHealth {

  struct SharingError {
    let error: String
    /// An idle timer has nothing that could be shared again.
    let isTimerIdle: Bool
    /// Whether the share is still queued, so that asking again would post a second one.
    let isQueued: Bool
  }

  /// The last errors of the services that the daemon talks to.
  struct ServiceErrors {
    /// One for each timer that could not be shared.
    var sharing: [SharingError] = []
    var weather: String?
    var cloud: Cloud = .blank
  }

  /// Somebody who runs the doctor suspects a hang, and should not wait long to hear of it.
  private static let timeout: Duration = .seconds(10)

  let report: HealthReport
  private(set) var serviceErrors: ServiceErrors = ServiceErrors()
  // These are `nil` while there is no database to ask, and from a release that lacks the feature.
  private(set) var phone: PhoneReport?
  private(set) var devices: [DeviceReport]?
  private(set) var sync: SyncReport?

  init(asking connection: Connection) throws {
    report = try connection.ask(TypedQuery("health"), timeout: Self.timeout)
    // The services' errors are in the state, which cannot be read without the database.
    guard report.database.error == nil else { return }
    let timers = try connection.value(for: Requests.get("/timers")).object?.values ?? []
    serviceErrors.sharing = timers.compactMap { timer in
      guard let error = timer["sharingError"].string else { return nil }
      return SharingError(
        error: error, isTimerIdle: timer["phase"] == "idle",
        isQueued: timer["sharingStatus"] == "uploading")
    }
    serviceErrors.weather = try connection.value(for: Requests.get("/weather"))["error"].string
    serviceErrors.cloud = try Cloud(json: connection.value(for: Requests.get("/cloud")))
    phone = try Self.answerIfKnown(to: "phone", on: connection).map(PhoneReport.init(json:))
    devices = try Self.answerIfKnown(to: "app.devices", on: connection).map(
      [DeviceReport].init(json:))
    sync = try Self.answerIfKnown(to: "sync", on: connection).map(SyncReport.init(json:))
  }

  private static func answerIfKnown(to query: String, on connection: Connection) throws -> JSON? {
    do {
      return try connection.query(query)
    } catch let refusal as Refusal where refusal.code == .badRequest {
      return nil
    }
  }

  /// The first few rows that were set aside, each with its reason.
  var setAsideRows: [String] {
    (report.database.setAside?.rows ?? []).map { "\($0.kind) \($0.key.quoted): \($0.reason)" }
  }
}
