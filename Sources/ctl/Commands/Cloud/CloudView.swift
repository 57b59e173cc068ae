import Core
import Host

/// Says how the cloud copy stands, and what the folder holds.
enum CloudView {
  static func summary(of cloud: Cloud, _ wording: Wording) -> String {
    var lines = [standing(of: cloud, wording)]
    if cloud.deleted > 0 {
      lines.append(
        """
        Left out \(cloud.deleted.counted("record")) that had been deleted. With --deleted, a \
        restore brings back such records too.
        """)
    }
    if cloud.isCodeUnseen, cloud.status != .failed {
      lines.append("Run \"ctl cloud code\": on another machine, only that code opens the copy.")
    }
    return (lines + cloud.remarks.map { "Note: \($0.sanitized)" }).joined(separator: "\n")
  }

  static func printNewCode(_ recovery: RecoveryCode) throws {
    let name = recovery.isJoinCode ? "sync's join code" : "this recovery code"
    try Terminal.say("Copies are encrypted with \(name):")
    try Terminal.print(["", "    " + recovery.code.styled(.bold), ""])
    try Terminal.say(
      """
      Keep it away from this machine, such as in a password manager. If the machine is lost, \
      nothing else opens the copies. "ctl cloud code" prints it again.

      """)
  }

  static func lines(of listing: CloudListing, _ wording: Wording) -> [String] {
    guard !listing.copies.isEmpty else { return ["The cloud folder holds no copy yet."] }

    // A name is not wrapped, so that it can be copied.
    return listing.copies.flatMap { copy in
      let facts = [
        wording.stamp(wording.zone.local(copy.at)),
        copy.isOwn ? "from this machine" : "from another device",
        copy.size?.asKilobytes,
        copy.isEncrypted ? nil : "not encrypted",
        copy.lacksKey ? "needs a code" : nil,
      ]
      return [facts.compactMap(\.self).joined(separator: ", "), "  " + copy.name.sanitized]
    }
  }

  private static func standing(of cloud: Cloud, _ wording: Wording) -> String {
    var lastCopy = "No copy has been stored from here."
    if let stored = cloud.stored {
      lastCopy = "The last copy was stored \(wording.time(stored))."
    }
    let error = cloud.error?.followed(by: cloud.hints).sanitized ?? ""
    return switch cloud.status {
    case .unset, .stored: lastCopy
    case .storing: "Storing a copy. \(lastCopy)"
    case .restoring: "Restoring."
    case .restored: "Restored \(cloud.added.counted("record"))."
    case .failed where cloud.wasRestoring: "Nothing was restored: \(error)"
    case .failed where cloud.isWaitingForCode: "\(error) \(lastCopy)"
    case .failed: "The cloud copy failed: \(error) \(lastCopy)"
    }
  }
}
