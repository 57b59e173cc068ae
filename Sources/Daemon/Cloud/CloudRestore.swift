import Core

/// Fetches each device's newest copy among those that were asked for.
///
/// A copy that cannot be read gives way to the one before it, and is named in the remarks.
struct CloudRestore {
  /// How many of the copies that were passed over are named.
  private static let remarkLimit: Int = 10

  let job: CloudJob
  let folder: CloudFolder

  private var dependencies: Dependencies { folder.dependencies }

  func run() async throws -> CloudAnswer {
    let listed = try await dependencies.retrying(folder.files.list)
    let all = listed.compactMap { CloudCopyName($0.name) }.sorted(by: >)
    try checkNewKey(against: all)
    let names = try chosen(from: all)
    let keys = try dependencies.keys.all()

    let newest = names.filter { name in names.first { $0.device == name.device } == name }
    let locked = newest.filter { $0.lacksKey(among: keys) }
    let isNoneOpen = names.allSatisfy { $0.lacksKey(among: keys) }
    if let first = locked.first, job.request.needsAllKeys || isNoneOpen {
      return .lacksKey(reason: codeNeeded(for: first))
    }
    return try await fetch(
      names.filter { !$0.lacksKey(among: keys) }, with: keys, remarks: locked.map(codeNeeded))
  }

  /// A key that opens nothing is not kept. One that opens the newest copy is used for new ones,
  /// so that the code which the user has kept goes on working.
  private func checkNewKey(against names: [CloudCopyName]) throws {
    guard let name = job.request.newKey else { return }
    let key = try dependencies.keys.cloud.read(name)
    if names.first?.keyID == key.id { try dependencies.keys.adoptAsRecoveryKey(key, in: job.state) }
    guard !names.contains(where: { $0.keyID == key.id }) else { return }
    try dependencies.keys.cloud.removeKey(named: name)
    throw ServiceFailure.permanent("That code opens no copy in the cloud folder.")
  }

  private func chosen(from all: [CloudCopyName]) throws -> [CloudCopyName] {
    guard !all.isEmpty else {
      throw ServiceFailure.permanent(
        "The cloud folder holds no copy yet. Store one from the machine that has the data."
      )
    }
    let zone = dependencies.stamp().zone
    let names = all.filter { name in
      let isNamed = job.request.copy.map { $0 == name.text } ?? true
      let isEarlyEnough = job.request.day.map { zone.local(name.time).day <= $0 } ?? true
      return isNamed && isEarlyEnough
    }
    guard !names.isEmpty else {
      let reason = job.request.copy == nil ? "No copy is that old." : "No copy has that name."
      throw ServiceFailure.permanent(reason)
    }
    return names
  }

  private func fetch(
    _ names: [CloudCopyName], with keys: [String: SyncKey], remarks known: [String]
  )
    async throws -> CloudAnswer
  {
    var copies: [ArchiveContents] = []
    var readDevices: Set<String> = []
    var remarks = known
    for name in names where !readDevices.contains(name.device) {
      do {
        let text = try await folder.read(name, with: keys)
        copies.append(
          try await dependencies.inBackground {
            try Archive.contents(ofCloudCopy: JSON(parsing: text[...]))
          })
        readDevices.insert(name.device)
      } catch {
        try Task.checkCancellation()
        // The reason may quote the copy, so it stays out of the system's log.
        Log.write(.cloud, "The copy \(name.text.quoted) cannot be read.")
        remarks.append("The copy \(name.text.quoted) cannot be read: \(error)")
      }
    }
    let named = Array(remarks.prefix(Self.remarkLimit))
    guard !copies.isEmpty else {
      return .failed(reason: named.joined(separator: " "), isPermanent: true)
    }
    return .restored(copies, remarks: named)
  }

  private func codeNeeded(for name: CloudCopyName) -> String {
    let time = dependencies.stamp().zone.local(name.time).dayAndMinute
    return """
      The copy that device \(name.device.sanitized) stored on \(time) is encrypted with a key that \
      is not here. It needs the recovery code that it had at that time, which is the \
      join code if that machine synced.
      """
  }
}
