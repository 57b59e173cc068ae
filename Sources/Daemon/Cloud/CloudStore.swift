import Core

/// Stores a copy, and then tidies this machine's earlier ones.
///
/// Each upload has a new name and each machine removes only its own copies. So safety does not rest
/// on HTTP preconditions, which some servers ignore.
struct CloudStore {
  private let job: CloudJob
  private let folder: CloudFolder
  private let dependencies: Dependencies
  /// `nil` with `encrypt = no`.
  private let key: SyncKey?
  private var result: CloudUpload
  /// The other devices' copies, once the folder has been listed.
  private var others: [CloudCopyName] = []

  init(_ job: CloudJob, in folder: CloudFolder) throws {
    self.job = job
    self.folder = folder
    dependencies = folder.dependencies
    key = job.encrypts ? try dependencies.keys.sealingKey(in: job.state) : nil
    result = CloudUpload(of: job)
  }

  mutating func run() async throws -> CloudAnswer {
    if job.erases {
      try await replaceAllCopies()
    } else if isCodeUnseen, !job.isAsked {
      return .waitsForCode
    } else {
      try await addCopy()
    }
    return .stored(result)
  }

  private var isCodeUnseen: Bool { key.map { !job.isCodeKnown(ofKey: $0.id) } ?? false }

  /// A wiped store uploads as a new device, so that it never replaces the copies from before.
  private var newName: CloudCopyName {
    CloudCopyName(
      device: "\(folder.ownStores[0]).\(job.state.wipeCount)", rev: job.state.rev,
      time: dependencies.stamp().now, keyID: key?.id)
  }

  private mutating func addCopy() async throws {
    let new = newName
    try await upload(as: new)
    do {
      try await tidy(keeping: new)
    } catch {
      let failure = try ServiceFailure(logging: error, as: .cloud)
      result.remarks.append("Earlier copies were not all removed or encrypted: \(failure)")
    }
  }

  /// After a purge. The earlier copies go only once a new one has been verified.
  private mutating func replaceAllCopies() async throws {
    let old = try await dependencies.retrying { try await listOwnFiles() }
    let new = newName
    if job.hasContent, job.isAsked || !old.isEmpty { try await upload(as: new) }
    for name in old where name != new.text || !result.didUpload {
      try await dependencies.retrying { [folder] in try await folder.files.delete(name) }
    }
    let ownKey = result.didUpload ? key?.id : nil
    try dependencies.keys.removeCloudKeys(
      except: Set((others.map(\.keyID) + [ownKey]).compactMap(\.self)))
  }

  private mutating func upload(as name: CloudCopyName) async throws {
    if let key { try dependencies.keys.keepForCloud(key) }
    let export = try await dependencies.inBackground { [job] in Archive.cloudCopy(of: job.state) }
    try await folder.write(export, as: name, sealedWith: key)
    result.didUpload = true
    result.isCodeUnseen = isCodeUnseen
  }

  private mutating func listOwnFiles() async throws -> [String] {
    let names = try await folder.files.list().map(\.name)
    others = names.filter { !folder.isOwn($0) }.compactMap(CloudCopyName.init)
    result.othersCopies = others.count
    return names.filter(folder.isOwn)
  }

  private mutating func tidy(keeping uploaded: CloudCopyName) async throws {
    let files = try await listOwnFiles().filter { $0 != uploaded.text }
    let earlier = files.compactMap(CloudCopyName.init)
    var ofDevice = earlier.filter { $0.device == uploaded.device } + [uploaded]

    // A copy from when the clock was ahead would be taken for the newest, so one goes after it.
    if let newest = ofDevice.max(), (newest.time, newest.rev) > (uploaded.time, uploaded.rev) {
      let later = CloudCopyName(
        device: newest.device, rev: newest.rev + 1, time: newest.time, keyID: key?.id)
      try await upload(as: later)
      ofDevice.append(later)
    }

    let expired = ofDevice.expired(in: dependencies.stamp().zone)
    let cutUploads = files.filter { CloudCopyName($0) == nil }
    for name in expired.map(\.text) + cutUploads {
      try await folder.files.delete(name)
    }
    try await reseal(earlier.filter { !expired.contains($0) })
  }

  /// Brings plain copies, and those under an earlier key, under the one code that the user keeps.
  private mutating func reseal(_ copies: [CloudCopyName]) async throws {
    guard let key, !isCodeUnseen else { return }
    let keys = try dependencies.keys.all()
    for old in copies where old.keyID != key.id && !old.lacksKey(among: keys) {
      var sealed = old
      sealed.keyID = key.id
      do {
        try await folder.write(folder.read(old, with: keys), as: sealed, sealedWith: key)
      } catch let failure as ServiceFailure where failure.isPermanent {
        result.remarks.append("The copy \(old.text.quoted) stays as it is: \(failure)")
        continue
      }
      try await folder.files.delete(old.text)
      if old.keyID == nil { result.didSealPlainCopies = true }
    }
  }
}
