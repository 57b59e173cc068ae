import Core
import Host

extension Checkup {
  /// Finds nothing until a phone is set up.
  func checkPhone() -> [Finding] {
    guard let report = health?.phone else { return [] }
    let phone = report.phone
    var findings: [Finding] = []
    if let error = phone.error {
      findings.append(.fault(.phone, error, cure: phone.cure?.followed(by: phone.hints)))
    } else if let server = phone.server {
      findings.append(.ok(.phone, "paired through \(server.host)"))
    }
    if let gap = report.details.gap {
      findings.append(
        .warning(.phone, gap.sentence(wording), cure: TapGap.cure.followed(by: TapGap.hints)))
    }
    for error in report.details.withdrawalErrors {
      findings.append(.warning(.phone, error, cure: PhoneReport.notWithdrawn))
    }
    return findings + (health?.devices ?? []).compactMap(finding)
  }

  private func finding(of device: DeviceReport) -> Finding? {
    let name = device.name.quoted
    switch (device.stage, device.error) {
    case (.active, nil): return .ok(.phone, "\(name) has the app, through \(device.relay.host)")
    case (.active, let error?): return .fault(.phone, "\(name): \(error)", cure: device.cure)
    case (.retired, let error?):
      return .warning(.phone, "\(name): \(error)", cure: PhoneReport.notWithdrawn)
    case (.retired, nil), (.trial, _), (.refused, _): return nil
    }
  }
}
