import Client
import Core
import Posix

/// Pairs, checks, lists and unpairs the phones that have the app.
struct PhoneApps {
  /// Longer than the daemon waits for a server, so that its reason is heard.
  private static let timeout = Duration.seconds(5 * Length.minute)

  let connection: Connection
  let printsJSON: Bool

  func pair(through relay: String, page: String?, name: String?) throws {
    let reply = try connection.perform(.pairApp(relay: relay, url: page, name: name))
    let given = try String(json: reply["name"])
    let device = try devicesOnceSettled().last { device in device.name == given }
    guard let device, device.stage == .active else {
      throw SystemError(
        message: "Pairing failed. \(device?.trouble ?? "The relay has not answered.")")
    }
    try showLink(of: given)
    if !printsJSON, let trouble = device.trouble { try Terminal.say(trouble) }
  }

  func showLink(of name: String?) throws {
    let link = try connection.ask(TypedQuery<AppLink>("app.link", ["name": name?.json]))
    guard !printsJSON else { return try Terminal.print(link.json) }
    let hasButtons = try PhoneReport(json: connection.query("phone")).phone.server != nil
    try AppLinkView(link: link, hasButtons: hasButtons).print()
  }

  func check() throws {
    try connection.perform(.checkApps)
    let devices = try devicesOnceSettled()
    try show(devices)
    guard let behind = devices.first(where: { device in device.stage == .active && !device.isWell })
    else { return }
    throw SystemError(message: "\(behind.name.quoted) is not up to date.")
  }

  func list() throws {
    try show(devices())
  }

  func unpair(_ name: String) throws {
    try connection.perform(.unpairApp(named: name))
    let devices = try devicesOnceSettled()
    guard !printsJSON else { return try Terminal.print(devices.json) }
    let shutOut =
      "\(name.quoted) is shut out: nothing that it sends counts, and it gets nothing new."
    guard let trouble = devices.first(where: { device in device.stage == .retired })?.error else {
      return try Terminal.say(
        "\(shutOut) If its app is opened within three days, it erases its copy of your records.")
    }
    try Terminal.say("\(shutOut) \(PhoneReport.notWithdrawn) \(trouble.sanitized)")
  }

  private func devices() throws -> [DeviceReport] {
    try connection.ask(TypedQuery<[DeviceReport]>("app.devices"))
  }

  private func devicesOnceSettled() throws -> [DeviceReport] {
    let busy: [Phone.Status] = [.checking, .leaving]
    _ = try connection.value(at: "/app", onceNoLonger: busy, timeout: Self.timeout)
    return try devices()
  }

  private func show(_ devices: [DeviceReport]) throws {
    guard !printsJSON else { return try Terminal.print(devices.json) }
    let shown = devices.filter { device in device.stage != .refused }
    guard !shown.isEmpty else { return try Terminal.say(Refusal.noDevice.withCommands) }

    let wording = try connection.wording()
    var table = Table([
      .text("Name"), .left("Relay"), .left("Last heard"), .left("View"), .left("Goal alert"),
    ])
    for device in shown {
      table.add([
        device.name, device.relay.host, device.heard.map(wording.time) ?? "never", device.standing,
        device.alertAt.map(wording.time) ?? "none",
      ])
    }
    try Terminal.print(table.lines)
    for device in shown {
      if let trouble = device.trouble { try Terminal.say("\(device.name.sanitized): \(trouble)") }
    }
    guard try !connection.query("sync")["target"].isNull else { return }
    try Terminal.say("Phones talk to this machine alone. The others hear of them by sync.")
  }
}

extension DeviceReport {
  var trouble: String? { error.map { error in "\(error) \(cure ?? "")".sanitized } }

  fileprivate var isWell: Bool { isUpToDate && error == nil }

  fileprivate var standing: String {
    switch stage {
    case .trial, .refused: "being paired"
    case .retired: "shut out"
    case .active where isUpToDate && heard == nil: "not opened yet"
    case .active: isUpToDate ? "up to date" : "behind"
    }
  }
}
