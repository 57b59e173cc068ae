import Client
import Core

struct DoctorCommand: Subcommand {
  static let name: String = "doctor"
  static let options: [Option] = [.json]
  static let summary: String = "Checks the installation, and says how to cure each fault."
  static let details: String = """
    It exits with 1 on a fault, and with 3 if the daemon cannot be reached. A warning alone exits \
    with 0.
    """
  static let examples: [String] = ["ctl doctor"]

  private let printsJSON: Bool

  init(_ arguments: Arguments) {
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    let daemon = Result { try DaemonHealth(asking: Connection()) }
    let findings = Checkup(daemon: daemon).findings
    if printsJSON {
      try Terminal.print(JSON.array(findings.map(\.json)))
    } else {
      try Terminal.print(findings.flatMap(\.lines))
    }
    if case .failure(is Unreachable) = daemon { throw Exit(status: .unreachable) }
    if findings.contains(where: { $0.verdict == .fault }) { throw Exit(status: .refused) }
  }
}
