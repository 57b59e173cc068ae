/// The user has been shown the code that opens the copies.
///
/// A backup that nobody can open is worse than none, so automatic copies wait for this.
package struct CloudCodeShown: DaemonAction {
  private let keyID: String

  package init(keyID: String) {
    self.keyID = keyID
  }

  package var command: Command { Command("cloud.codeShown") }

  package func reduce(in transaction: inout Transaction) {
    transaction.set(CloudBooks.shownKey, to: keyID.keyNumber)
    var cloud = transaction.state.cloud
    guard cloud.isCodeUnseen else { return }
    cloud.isCodeUnseen = false
    if cloud.isWaitingForCode {
      cloud.status = cloud.restingStatus
      cloud.error = nil
    }
    transaction.put(cloud)
    // The copy that has waited goes up now, and earlier ones are encrypted with it.
    transaction.set(CloudBooks.dueAt, to: transaction.now)
  }
}

extension Cloud {
  /// Whether an automatic copy was not stored, since its code has not been shown.
  package var isWaitingForCode: Bool { error == Self.waitsForCode }

  static let waitsForCode: String = """
    Copies are encrypted, and the automatic one waits until you have seen its recovery code. \
    Keep that away from this machine.
    """

  /// What would help with its `error`.
  package var hints: [Hint] {
    if lacksKey { return [.query("cloud.code", "shows it there")] }
    if wasRestoring { return [.cloudCopies] }
    return isWaitingForCode ? [.recoveryCode] : []
  }
}

extension Hint {
  static let recoveryCode = Hint.query("cloud.code", "shows the code")
  static let cloudCopies = Hint.action("cloud.list", "lists the copies")
}

extension State {
  package func hasShownCode(ofKey id: String) -> Bool {
    self[CloudBooks.shownKey] == id.keyNumber
  }
}

extension Transaction {
  /// Tells the user once, until the code has been shown.
  mutating func noteThatCodeIsUnseen(_ body: String) {
    var cloud = state.cloud
    guard !cloud.isCodeUnseen else { return }
    cloud.isCodeUnseen = true
    put(cloud)
    var notice = Notice(
      summary: "Keep the cloud copy's recovery code", body: body, hints: [.recoveryCode])
    notice.stays = true
    post(notice, whileUnchanged: [Pointer(steps: [Cloud.kind, "isCodeUnseen"])])
  }
}

extension String {
  /// As much of a key's id as fits a ``Variable``. The id is no secret: each sealed file has it.
  fileprivate var keyNumber: Int { 1 + (Int(prefix(11), radix: 16) ?? 0) }
}

/// The answer to the `cloud.code` query.
package struct RecoveryCode: Fielded {
  package static let blank = RecoveryCode(code: "", isJoinCode: false, isNew: false)
  package static let fields: [Field<RecoveryCode>] = [
    Field("code", \.code), Field("isJoinCode", \.isJoinCode), Field("isNew", \.isNew),
  ]

  package var code: String
  package var isJoinCode: Bool
  /// Whether it has never been shown before.
  package var isNew: Bool

  package init(code: String, isJoinCode: Bool, isNew: Bool) {
    self.code = code
    self.isJoinCode = isJoinCode
    self.isNew = isNew
  }
}

extension Secret {
  package static let recoveryCode = Secret(name: "recovery code")
}
