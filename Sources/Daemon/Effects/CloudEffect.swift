import Core

extension VigilFeedback {
  static let cloud: Self = Self(.cloud) { state in
    state.cloudJob
  } effect: { job, dependencies in
    do {
      let folder = try WebDAV(await dependencies.services().cloud, fetch: dependencies.fetch)
      let copies = CloudCopies(folder: folder, dependencies: dependencies)
      switch job.direction {
      case .store:
        try await copies.store(job.state, generation: job.generation)
        return dependencies.stamped(job.stored)
      case .restore:
        let rows = try await dependencies.retrying { try await copies.newestOfEachDevice() }
        return dependencies.stamped(CloudAnswer.restored([rows], remarks: []))
      }
    } catch {
      let failure = try ServiceFailure(logging: error, as: .cloud)
      return dependencies.stamped(
        CloudAnswer.failed(reason: failure.description, isPermanent: failure.isPermanent))
    }
  }
}

/// The copies in a cloud folder.
///
/// Each upload has a new name and each device removes only its own copies. So safety does not rest
/// on HTTP preconditions, which some servers ignore.
private struct CloudCopies {
  private static let keptPerDevice: Int = 3

  /// The name of a copy: `vigil-DEVICE-REV-TIME.json`.
  private struct Name {
    let text: String
    let device: Substring
    let rev: Int
    /// In a form that sorts as text.
    let time: Substring

    init?(_ text: String) {
      let parts = text.split(separator: "-")
      guard parts.count == 4, parts[0] == "vigil", let rev = Int(parts[2]), text.hasSuffix(".json")
      else { return nil }
      self.text = text
      self.device = parts[1]
      self.rev = rev
      self.time = parts[3]
    }
  }

  let folder: WebDAV
  let dependencies: Dependencies

  func store(_ state: State, generation: Int) async throws {
    let export = try await dependencies.inBackground { Archive.export(state) + [.newline] }
    let ownPrefix = "vigil-\(try dependencies.device()).\(generation)-"
    let name = "\(ownPrefix)\(state.rev)-\(dependencies.stamp().now.compact).json"
    try await dependencies.retrying { try await folder.upload(export, as: name) }
    do {
      try await removeOldCopies(beginningWith: ownPrefix, keeping: name)
    } catch {
      Log.write(.cloud, "The copy is stored, but older ones were not removed: \(error)")
    }
  }

  /// The rows of each device's newest copy that can be read.
  ///
  /// The newest device comes first, since of two versions of a record the first is taken.
  func newestOfEachDevice() async throws -> [any Row] {
    let names = Self.newestFirst(try await folder.list())
    guard !names.isEmpty else {
      throw ServiceFailure.permanent(
        "The cloud folder holds no copy yet. Use cloud.store on the machine that has the data.")
    }
    let devices = Dictionary(grouping: names, by: \.device).values
    let newestDeviceFirst = devices.sorted { newer, older in newer[0].time > older[0].time }
    var rows: [any Row] = []
    for copies in newestDeviceFirst {
      rows += try await firstReadable(of: copies)
    }
    return rows
  }

  /// This also removes what a cut upload left behind, as that has the same prefix.
  private func removeOldCopies(beginningWith prefix: String, keeping new: String) async throws {
    let own = try await folder.list().filter { $0.hasPrefix(prefix) }
    let kept = Self.newestFirst(own).prefix(Self.keptPerDevice).map(\.text) + [new]
    for name in own where !kept.contains(name) {
      try await folder.delete(name)
    }
  }

  /// A spoiled copy gives way to the one before it.
  private func firstReadable(of copies: [Name]) async throws -> [any Row] {
    var reason = ""
    for name in copies {
      let bytes = try await folder.download(name.text)
      do {
        return try await dependencies.inBackground { try Self.rows(inExport: bytes) }
      } catch {
        reason = "The copy \(name.text.sanitized) cannot be read: \(error)"
        Log.write(.cloud, reason)
      }
    }
    throw ServiceFailure.permanent(reason)
  }

  private static func rows(inExport bytes: [UInt8]) throws -> [any Row] {
    let export = try JSON(parsing: bytes[...])
    guard Archive.isExport(export) else { throw Refusal.invalid("It is not an export.") }
    return try Archive.rows(export: export)
  }

  private static func newestFirst(_ names: [String]) -> [Name] {
    names.compactMap(Name.init).sorted { newer, older in
      (newer.rev, newer.time) > (older.rev, older.time)
    }
  }
}
