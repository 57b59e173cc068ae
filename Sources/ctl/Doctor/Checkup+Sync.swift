import Core

extension Checkup {
  /// Until sync is set up, finds nothing but a key that a restore has left.
  func checkSync() -> [Finding] {
    guard let report = health?.sync else { return [] }
    let view = SyncView(report: report)
    guard let target = report.details.target else {
      return view.strayKeyRemark.map { [.warning(.sync, $0)] } ?? []
    }
    var findings: [Finding] = []
    if let error = view.error {
      let since = report.sync.failingSince.map { " since \(wording.time($0))" } ?? ""
      findings.append(
        .fault(
          .sync, "It has been failing\(since). \(error)",
          cure: "Changes are kept until it works again. \"ctl sync now\" tries at once."))
    } else {
      findings.append(.ok(.sync, "through \(target)"))
    }
    return findings + (view.remarks + view.fileRemarks).map { .warning(.sync, $0) }
  }
}
