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
    return findings
  }
}
