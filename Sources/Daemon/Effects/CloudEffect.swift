import Core

extension VigilFeedback {
  static let cloud: Self = Self(.cloud) { state in
    state.cloudJob
  } effect: { job, dependencies in
    do {
      var folder = try WebDAV(await dependencies.services().cloud, fetch: dependencies.fetch)
      try await dependencies.retrying { try await folder.learnHowToLogIn() }
      let copies = CloudCopies(folder: folder, dependencies: dependencies)
      switch job.direction {
      case .store:
        try await copies.store(job.state, generation: job.generation)
        return dependencies.stamped(job.stored)
      case .restore:
        let (contents, remarks) = try await copies.newestOfEachDevice()
        return dependencies.stamped(CloudAnswer.restored(contents, remarks: remarks))
      }
    } catch {
      let failure = try ServiceFailure(logging: error, as: .cloud)
      return dependencies.stamped(
        CloudAnswer.failed(reason: failure.description, isPermanent: failure.isPermanent))
    }
  }
}
