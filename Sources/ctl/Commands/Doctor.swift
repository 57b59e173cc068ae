import Client
import Core
import Posix

extension Subcommand {
  static let doctor: Subcommand = Subcommand(
    name: "doctor", summary: "Checks the installation, and says how to cure each fault.",
    details:
      "It exits with 1 on a fault, and with 3 if the daemon cannot be reached. A warning alone exits with 0.",
    options: [.json], examples: ["ctl doctor"]
  ) { invocation in
    let daemon = Result { try Checkup.Daemon(Connection()) }
    let findings = Checkup(daemon: daemon).findings
    if invocation.has(.json) {
      try Terminal.print(
        JSON.array(
          findings.map {
            [
              "check": $0.subject.json, "status": $0.verdict.rawValue.json,
              "detail": $0.detail.json,
              "cure": $0.cure.json,
            ]
          }))
    } else {
      try Terminal.print(
        findings.flatMap { finding in
          let mark = finding.verdict.rawValue.padded(to: 8).styled(
            finding.verdict == .ok ? .green : finding.verdict == .warning ? .yellow : .red)
          return [mark + finding.subject.padded(to: 15) + finding.detail.sanitized]
            + (finding.cure.map { ["".padded(to: 23) + $0.sanitized] } ?? [])
        })
    }
    if case .failure(is Unreachable) = daemon { throw Exit(status: 3) }
    if findings.contains(where: { $0.verdict == .fault }) { throw Exit(status: 1) }
  }
}
