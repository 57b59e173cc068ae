import Core

extension Checkup {
  /// Finds nothing until sync is set up.
  func checkSync() -> [Finding] {
    guard let report = health?.sync, let target = report.details.target else { return [] }
    var findings: [Finding] = []
    if let error = report.sync.error {
      let since = report.sync.failingSince.map { " since \(Wording.current().time($0))" } ?? ""
      findings.append(
        .fault(
          .sync, "It has been failing\(since). \(error)",
          cure: "Changes are kept until it works again. \"ctl sync now\" tries at once."))
    } else {
      findings.append(.ok(.sync, "through \(target)"))
    }
    let view = SyncView(report: report)
    return findings + (view.remarks + view.fileRemarks).map { .warning(.sync, $0) }
  }
}
