import Core

extension VigilFeedback {
  static let cloud: Self = Self(.cloud) { state in
    state.cloudJob
  } effect: { job, dependencies in
    do {
      let folder = try await CloudFolder(isAsked: job.isAsked, dependencies: dependencies)
      guard job.request.purpose != .restore else {
        return dependencies.stamped(try await CloudRestore(job: job, folder: folder).run())
      }
      var store = try CloudStore(job, in: folder)
      return dependencies.stamped(try await store.run())
    } catch {
      let failure = try ServiceFailure(logging: error, as: .cloud)
      return dependencies.stamped(
        CloudAnswer.failed(reason: failure.description, isPermanent: failure.isPermanent))
    }
  }

  static let cloudListing: Self = Self(.cloud) { state in
    state.cloudListing.isBusy ? true : nil
  } effect: { _, dependencies in
    do {
      let folder = try await CloudFolder(isAsked: true, dependencies: dependencies)
      return dependencies.stamped(CloudListed(try await folder.listing()))
    } catch {
      let failure = try ServiceFailure(logging: error, as: .cloud)
      return dependencies.stamped(CloudListed(CloudListing(error: failure.description)))
    }
  }
}
