import Core
import Formats

// A server does not tell its version or its settings to everyone, so what it does is tried out.
extension NtfyServer {
  private static let probeID: String = "probe"
  /// A busy server stores messages in batches, and a poll shows them only then.
  private static let storagePause: Duration = .seconds(1)
  private static let storageTries: Int = 4

  /// Throws unless the server keeps a message for as long as a tap needs, and can replace it.
  ///
  /// - Returns: Whether it takes a tap only with the token.
  func probe() async throws -> Bool {
    // The first probe is posted as a button posts a tap.
    var anonymous = self
    anonymous.token = nil
    var tapsNeedLogin = false
    let first: NtfyEvent
    do {
      first = try await anonymous.postProbe()
    } catch let problem as PhoneProblem where problem.kind == .login && token != nil {
      tapsNeedLogin = true
      first = try await postProbe()
    }
    _ = try await probes(including: first)

    let second = try await postProbe()
    guard try await probes(including: second) == [second.id] else {
      throw PhoneProblem.tooOld(server)
    }
    try await delete(Self.probeID, from: topics.taps)
    return tapsNeedLogin
  }

  private func postProbe() async throws -> NtfyEvent {
    try await publish { _ in NtfyPost.slot(Self.probeID, in: topics.taps, holding: "probe") }
  }

  /// The ids of the probes that wait, once `posted` is among them.
  private func probes(including posted: NtfyEvent) async throws -> [String] {
    for _ in 0..<Self.storageTries {
      let (found, _) = try await poll(topics.taps, into: SequencePoll(sequenceID: Self.probeID))
      if found.ids.contains(posted.id) { return found.ids }
      try await dependencies.sleep(Self.storagePause)
    }
    throw PhoneProblem.notKept(by: server)
  }
}
