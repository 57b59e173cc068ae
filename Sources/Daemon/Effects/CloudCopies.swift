import Core

/// The copies in a cloud folder.
///
/// Each upload has a new name and each device removes only its own copies. So safety does not rest
/// on HTTP preconditions, which some servers ignore.
struct CloudCopies {
  private static let keptPerDevice: Int = 3
  /// How many of the copies that were passed over are named.
  private static let remarkLimit: Int = 10

  /// The name of a copy: `vigil-DEVICE-REV-TIME.json`.
  private struct Name: Comparable {
    let device: String
    let rev: Int
    /// In a form that sorts as text.
    let time: String

    var text: String { "\(prefix)\(rev)-\(time).json" }
    /// How the names of all this device's files begin.
    var prefix: String { "vigil-\(device)-" }

    /// By time first, since a store that is rolled back counts its revisions again.
    static func < (earlier: Name, later: Name) -> Bool {
      (earlier.time, earlier.rev) < (later.time, later.rev)
    }

    /// The names of copies among these, the newest first.
    static func newestFirst(_ texts: [String]) -> [Name] {
      texts.compactMap(read).sorted(by: >)
    }

    private static func read(_ text: String) -> Name? {
      let parts = text.dropLast(".json".count).split(separator: "-").map(String.init)
      guard parts.count == 4, let rev = Int(parts[2]), rev < .max else { return nil }
      let name = Name(device: parts[1], rev: rev, time: parts[3])
      return name.text == text ? name : nil
    }
  }

  let folder: WebDAV
  let dependencies: Dependencies

  // MARK: Storing

  func store(_ state: State, generation: Int) async throws {
    let export = try await dependencies.inBackground { Archive.cloudCopy(of: state) }
    var name = Name(
      device: "\(try dependencies.device()).\(generation)", rev: state.rev,
      time: dependencies.stamp().now.compact)
    try await upload(export, as: name)

    var own: [String] = []
    await tidyingUp {
      own = try await folder.list().map(\.name).filter { $0.hasPrefix(name.prefix) }
    }
    // A copy from when the clock was ahead would be taken for the newest, so this one goes after it.
    if let newest = Name.newestFirst(own).first, newest > name {
      name = Name(device: name.device, rev: newest.rev + 1, time: newest.time)
      try await upload(export, as: name)
    }
    await tidyingUp { try await removeOld(among: own, keeping: name) }
  }

  /// It counts only once it has come back the same. A proxy can accept a file and keep nothing.
  private func upload(_ export: [UInt8], as name: Name) async throws {
    try await dependencies.retrying {
      try await folder.upload(export, as: name.text)
      let kept: [UInt8]
      do {
        kept = try await folder.download(name.text)
      } catch let failure as ServiceFailure {
        throw ServiceFailure.passing("The copy was accepted, but cannot be read back: \(failure)")
      }
      guard kept == export else {
        throw ServiceFailure.passing("The copy was accepted, but the server did not keep it whole.")
      }
    }
  }

  /// This also removes what a cut upload left behind, as that has the same prefix.
  private func removeOld(among own: [String], keeping new: Name) async throws {
    let older = Name.newestFirst(own).filter { $0 != new }
    let kept = ([new] + older).prefix(Self.keptPerDevice).map(\.text)
    for name in own where !kept.contains(name) {
      try await folder.delete(name)
    }
  }

  private func tidyingUp(_ work: () async throws -> Void) async {
    do {
      try await work()
    } catch {
      Log.write(.cloud, "The copy is stored, but older ones were not removed: \(error)")
    }
  }

  // MARK: Restoring

  /// Each device's newest copy that can be read, the newest device first.
  ///
  /// A copy that cannot be read gives way to the one before it, and is named in the remarks.
  func newestOfEachDevice() async throws -> (copies: [ArchiveContents], remarks: [String]) {
    let names = Name.newestFirst(try await dependencies.retrying(folder.list).map(\.name))
    guard !names.isEmpty else {
      throw ServiceFailure.permanent(
        "The cloud folder holds no copy yet. Run \"ctl cloud store\" on the machine that has the data."
      )
    }

    var copies: [ArchiveContents] = []
    var readDevices: Set<String> = []
    var remarks: [String] = []
    for name in names where !readDevices.contains(name.device) {
      do {
        copies.append(try await contents(of: name))
        readDevices.insert(name.device)
      } catch {
        try Task.checkCancellation()
        let remark = "The copy \(name.text.quoted) cannot be read: \(error)"
        Log.write(.cloud, remark)
        if remarks.count < Self.remarkLimit { remarks.append(remark) }
      }
    }
    guard !copies.isEmpty else { throw ServiceFailure.permanent(remarks.joined(separator: " ")) }
    return (copies, remarks)
  }

  private func contents(of name: Name) async throws -> ArchiveContents {
    let bytes = try await dependencies.retrying { try await folder.download(name.text) }
    return try await dependencies.inBackground {
      try Archive.contents(ofCloudCopy: JSON(parsing: bytes[...]))
    }
  }
}
