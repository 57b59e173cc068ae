import Core

extension VigilFeedback {
  static let cloud: Self = Self(.cloud) { state in
    state.cloudJob
  } effect: { job, dependencies in
    do {
      let service = await dependencies.services().cloud
      guard let url = service.url else {
        throw ServiceFailure.permanent("There is no url under [cloud] in config.ini.")
      }
      let folder = WebDAV(
        url: url, credential: try Credential(service.login, in: .cloud), isAsked: true,
        fetch: dependencies.fetch)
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
