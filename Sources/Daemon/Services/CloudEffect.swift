import Core

extension VigilFeedback {
  static let cloud: Self = Self("cloud") {
    $0.cloudJob.map { [$0] } ?? []
  } effect: { job, dependencies in
    do {
      let copies = CloudCopies(
        folder: try WebDAV(await dependencies.services(), fetch: dependencies.fetch),
        dependencies: dependencies)
      var rows: [any Row] = []
      if job.isRestore {
        rows = try await dependencies.retrying { try await copies.newestOfEachDevice() }
      } else {
        try await copies.store(job.state, generation: job.generation)
      }
      var action = dependencies.own(job.succeeded)
      action.rows = rows
      return action
    } catch {
      let failure = try ServiceFailure(error, in: "cloud")
      return dependencies.own(job.failed(failure.description, isPermanent: failure.isPermanent))
    }
  }
}

/// The copies in a cloud folder. Each upload has a new name and each device removes only its own, so safety does
/// not rest on preconditions, which some servers ignore.
private struct CloudCopies {
  private static let keptPerDevice: Int = 3

  /// `vigil-DEVICE-REV-TIME.json`.
  private struct Name {
    let text: String
    let device: Substring
    let rev: Int
    let time: Substring

    init?(_ text: String) {
      let parts = text.split(separator: "-")
      guard parts.count == 4, parts[0] == "vigil", let rev = Int(parts[2]), text.hasSuffix(".json")
      else { return nil }
      (self.text, device, self.rev, time) = (text, parts[1], rev, parts[3])
    }
  }

  let folder: WebDAV
  let dependencies: Dependencies

  func store(_ state: State, generation: Int) async throws {
    let export = try await dependencies.aside {
      Archive.export(state: state.bytes(at: Pointer()) ?? [])
    }
    let prefix = "vigil-\(try await dependencies.device()).\(generation)-"
    let name = "\(prefix)\(state.rev)-\(dependencies.stamp().now.compact).json"
    try await dependencies.retrying { try await folder.upload(export, as: name) }
    do {
      let own = try await folder.list().filter { $0.hasPrefix(prefix) }
      let kept = Self.newestFirst(own).prefix(Self.keptPerDevice).map(\.text) + [name]
      for old in own where !kept.contains(old) { try await folder.delete(old) }
    } catch {
      Log.write("cloud", "The copy is stored, but older ones were not removed: \(error)")
    }
  }

  /// Newest first, since of two versions of a record the first is taken. A spoiled copy gives way to the one before.
  func newestOfEachDevice() async throws -> [any Row] {
    let devices = Dictionary(grouping: Self.newestFirst(try await folder.list()), by: \.device)
      .values
    guard !devices.isEmpty else {
      throw ServiceFailure(
        "The cloud folder holds no copy yet. Use cloud.store on the machine that has the data.",
        isPermanent: true)
    }
    var rows: [any Row] = []
    for names in devices.sorted(by: { $0[0].time > $1[0].time }) {
      rows += try await firstReadable(names)
    }
    return rows
  }

  private func firstReadable(_ names: [Name]) async throws -> [any Row] {
    var reason = ""
    for name in names {
      let bytes = try await folder.download(name.text)
      do {
        return try await dependencies.aside {
          let export = try JSON(parsing: bytes[...])
          guard export["vigil"].int != nil else { throw Refusal.invalid("It is not an export.") }
          return try Archive.rows(export: export)
        }
      } catch {
        reason = "The copy \(name.text.sanitized) cannot be read: \(error)"
        Log.write("cloud", reason)
      }
    }
    throw ServiceFailure(reason, isPermanent: true)
  }

  private static func newestFirst(_ names: [String]) -> [Name] {
    names.compactMap(Name.init).sorted { ($0.rev, $0.time) > ($1.rev, $1.time) }
  }
}
