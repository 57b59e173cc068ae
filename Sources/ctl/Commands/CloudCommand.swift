import Client
import Core
import Posix

struct CloudCommand: Subcommand {
  private enum Transfer: String, CaseIterable {
    case store
    case restore

    var call: Call<JSON> {
      switch self {
      case .store: .storeInCloud
      case .restore: .restoreFromCloud
      }
    }
  }

  private static let timeout: Duration = .seconds(Length.hour)

  static let name: String = "cloud"
  static let operands: Operands = .one("[store|restore]")
  static let options: [Option] = [.json]
  static let summary: String =
    "Shows how the cloud copy stands, or stores or restores it and waits for the result."
  static let examples: [String] = ["ctl cloud store", "ctl cloud restore"]

  static var completions: [String] { Transfer.allCases.map(\.rawValue) }

  /// `nil` to only show how it stands.
  private var transfer: Transfer?
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    printsJSON = arguments.has(.json)
    guard let word = arguments.operands.first else { return }
    guard let transfer = Transfer(rawValue: word) else {
      throw UsageError("cloud takes store or restore.")
    }
    self.transfer = transfer
  }

  func run() throws {
    let connection = try Connection()
    var busy: [Cloud.Status] = []
    if let transfer {
      try connection.perform(transfer.call)
      busy = [.storing, .restoring]
    }
    let json = try connection.value(at: "/cloud", onceNoLonger: busy, timeout: Self.timeout)
    let cloud = try Cloud(json: json)
    let summary = Self.describe(cloud, wording: .current())

    // A script gets its JSON whether or not the transfer failed.
    if printsJSON { try Terminal.print(json) }
    if transfer != nil, cloud.status == .failed { throw SystemError(message: summary) }
    if !printsJSON { try Terminal.print(summary) }
  }

  private static func describe(_ cloud: Cloud, wording: Wording) -> String {
    var lastCopy = "No copy has been stored from here."
    if let stored = cloud.stored {
      lastCopy = "The last copy was stored \(wording.time(stored))."
    }
    switch cloud.status {
    case .unset, .stored: return lastCopy
    case .storing: return "Storing a copy. \(lastCopy)"
    case .restoring: return "Restoring."
    case .restored:
      let notes = cloud.remarks.map { "Note: \($0.sanitized)" }
      return (["Restored \(cloud.added.counted("record"))."] + notes).joined(separator: "\n")
    case .failed: return "The cloud copy failed: \(cloud.error?.sanitized ?? "") \(lastCopy)"
    }
  }
}
