import Core
import Formats

extension VigilFeedback {
  /// One job for each pairing: the buttons, each phone with the app, and any that is withdrawn.
  static let phone: Self = Self(.phone, jobs: \.phoneJobs) { job, dependencies in
    // A launch calls off the last launch's job only after this effect has been queued.
    try Task.checkCancellation()
    let result =
      job.isSending ? try await dependencies.send(job) : try await dependencies.listen(job)
    return dependencies.stamped(job.answer(result))
  }
}

extension Dependencies {
  func send(_ job: PhoneJob) async throws -> PhoneAnswer.Result {
    do {
      let step = job.step(at: stamp())
      guard let device = job.pairing.device else { return try await take(step, for: job) }
      return try await take(step, for: job, on: device)
    } catch {
      let problem = try PhoneProblem(error)
      Log.write(.phone, problem.message)
      return .couldNotSend(problem)
    }
  }

  /// Polls until there is something for the store to hear of.
  fileprivate func listen(_ job: PhoneJob) async throws -> PhoneAnswer.Result {
    var looks = 0
    while true {
      try await sleep(.seconds(job.pause(afterLooks: looks, at: stamp().now)))
      let result = try await look(job)
      looks += 1
      guard job.isNews(result, at: stamp().now) else { continue }
      if case .couldNotLook(let problem) = result { Log.write(.phone, problem.message) }
      return result
    }
  }

  func look(_ job: PhoneJob) async throws -> PhoneAnswer.Result {
    do {
      guard job.pairing.device == nil else { return .saw(try await lookAtRelay(for: job)) }
      return .saw(try await server(of: job.pairing).look(for: job))
    } catch {
      return .couldNotLook(try PhoneProblem(error))
    }
  }

  private func take(_ step: PhoneStep?, for job: PhoneJob) async throws -> PhoneAnswer.Result {
    let pairing = job.pairing
    switch step {
    case .probe:
      return .probed(tapsNeedLogin: try await probe(pairing))

    case .post(let message):
      let server = try await server(of: pairing)
      try await server.publish { now in server.posts.json(of: message, at: now) }

    case .withdraw(let slot):
      let server = try await server(of: pairing)
      try await server.delete(slot.rawValue, from: server.topics.messages)

    case .withdrawTaps:
      try await server(of: pairing).withdrawTaps(where: job.isDone(withTap:))

    case .forget:
      // The pairing goes even if its file cannot, since nothing is left to try for it.
      Log.failure(of: .phone) { try topicFiles.removeTopics(of: pairing) }

    case .publish, nil:
      break
    }
    return .took(step)
  }

  /// A new pairing gets its topics here, and they are kept only if the server will do.
  private func probe(_ pairing: Pairing) async throws -> Bool {
    guard pairing.stage == .trial else { return try await server(of: pairing).probe() }
    var generator = SystemRandomNumberGenerator()
    let topics = NtfyTopics(using: &generator)
    let tapsNeedLogin = try await server(of: pairing, topics: topics).probe()
    guard !tapsNeedLogin else { throw PhoneProblem.tapsForbidden(by: pairing.server) }
    try topicFiles.store(topics, for: pairing)
    return false
  }

  func server(of pairing: Pairing, topics: NtfyTopics? = nil) async throws -> NtfyServer {
    NtfyServer(
      server: pairing.server, topics: try topics ?? topicFiles.topics(of: pairing),
      token: await services().phone.token, isAsked: pairing.isAsked, dependencies: self)
  }
}
