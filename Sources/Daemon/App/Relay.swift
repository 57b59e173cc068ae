import Core
import Formats

/// The requests that a phone with the app calls for, beyond those that the buttons need too.
struct Relay: Sendable {
  let ntfy: NtfyServer
  let key: RelayKey

  var mailTopic: String { key.topics.taps }

  /// Throws unless the server will do for a page, which has no login.
  func probe() async throws {
    var anonymous = ntfy
    anonymous.token = nil
    do {
      _ = try await anonymous.probe()
    } catch let problem as PhoneProblem where problem.kind == .login {
      throw PhoneProblem(
        .appForbidden,
        "\(ntfy.server.host) needs a login, and the token is not to be handed to a phone.")
    }
  }

  /// The server reads the topics in this order, and the page posts in the other. So an alert that
  /// the page has set is never seen without the outbox that explains it.
  func look(for job: PhoneJob) async throws -> Sighting {
    let alertTopic = key.topics.messages
    let (found, serverLead) = try await ntfy.poll(
      "\(alertTopic),\(mailTopic)", into: AppPoll(alertTopic: alertTopic))
    try ntfy.checkClock(serverLead: serverLead)
    return Sighting(
      held: found.alerts.held(at: ntfy.dependencies.stamp().now, serverLead: serverLead),
      outboxes: found.mail.outboxes.compactMap(outbox).filter(job.isNew),
      headSequence: key.open(found.mail[Letter.head], by: .daemon)?["sequence"].int)
  }

  func letters(in topic: String) async throws -> LetterPoll {
    try await ntfy.poll(topic, into: LetterPoll()).poll
  }

  func post(_ letter: Letter, to topic: String) async throws {
    for (slot, message) in letter.pieces {
      try await ntfy.publish { _ in NtfyPost.slot(slot, in: topic, holding: message) }
    }
  }

  /// Withdraws each outbox that has nothing new.
  func withdrawOutboxes(for job: PhoneJob) async throws {
    let mail = try await letters(in: mailTopic)
    let unread = mail.outboxes.filter { letter in outbox(in: letter).map(job.isNew) ?? false }
    for slot in mail.slots where slot.hasPrefix(Letter.outboxPrefix) {
      if unread.contains(where: { letter in slot.hasPrefix(letter.name) }) { continue }
      try await ntfy.delete(slot.percentEncoded(), from: mailTopic)
    }
  }

  func withdrawTables() async throws {
    for slot in try await letters(in: key.tableTopic).slots {
      try await ntfy.delete(slot.percentEncoded(), from: key.tableTopic)
    }
  }

  private func outbox(in letter: Letter) -> PhoneOutbox? {
    guard let json = key.open(letter, by: .page), let outbox = try? PhoneOutbox(json: json),
      letter.name == Letter.outboxPrefix + outbox.installation
    else { return nil }
    return outbox
  }
}
