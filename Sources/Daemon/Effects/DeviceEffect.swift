import Core
import Formats

// The looks and steps of a pairing with Vigil's app. `PhoneEffect.swift` has the loop around them.
extension Dependencies {
  func lookAtRelay(for job: PhoneJob) async throws -> Sighting {
    let pairing = job.pairing
    // These two come before the request, since they must not wait for a network.
    var contents = try deviceFiles.contents(of: pairing)
    if pairing.stage == .retired, !contents.device.isRevoked {
      contents.device.isRevoked = true
      try deviceFiles.store(contents, for: pairing)
    }
    if pairing.mustWithdrawTaps { try deviceFiles.removeOutdatedTables(of: pairing) }
    return try await relay(of: pairing, key: contents.key).look(for: job)
  }

  func take(_ step: PhoneStep?, for job: PhoneJob, on device: Device) async throws
    -> PhoneAnswer.Result
  {
    let pairing = job.pairing
    switch step {
    case .probe:
      try await probe(pairing, of: device)
      return .probed(tapsNeedLogin: false)

    case .post(let message):
      let server = try await relay(of: pairing).ntfy
      try await server.publish { now in
        server.posts.json(of: message, linkingTo: device.page, at: now)
      }

    case .withdraw(let slot):
      let server = try await relay(of: pairing).ntfy
      try await server.delete(slot.rawValue, from: server.topics.messages)

    case .publish(let publication):
      return .published(publication, try await publisher(of: pairing).publish(publication, of: job))

    case .withdrawTaps:
      if pairing.stage == .retired { try await publisher(of: pairing).postFarewell() }
      try await relay(of: pairing).withdrawOutboxes(for: job)

    case .forget:
      // The pairing goes even if its files cannot, since nothing is left to try for it.
      Log.failure(of: .phone) { try deviceFiles.removeAll(of: pairing) }

    case nil:
      break
    }
    return .took(step)
  }

  /// A new pairing gets its secret here, and that is kept only if the server will do.
  private func probe(_ pairing: Pairing, of device: Device) async throws {
    guard pairing.stage == .trial else { return try await relay(of: pairing).probe() }
    let key = try RelayKey.random()
    try await relay(of: pairing, key: key).probe()
    let contents = DeviceFiles.Contents(key: key, device: KeptDevice(of: pairing, device))
    try deviceFiles.store(contents, for: pairing)
  }

  private func publisher(of pairing: Pairing) async throws -> ViewPublisher {
    ViewPublisher(relay: try await relay(of: pairing), pairing: pairing, dependencies: self)
  }

  private func relay(of pairing: Pairing, key given: RelayKey? = nil) async throws -> Relay {
    let key = try given ?? deviceFiles.contents(of: pairing).key
    return Relay(ntfy: try await server(of: pairing, topics: key.topics), key: key)
  }
}
