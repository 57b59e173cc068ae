import Core

/// The copies in a cloud folder, and how one is read and written.
struct CloudFolder {
  let files: WebDAV
  let dependencies: Dependencies
  /// The names under which this machine has stored copies. The present one comes first.
  let ownStores: [String]

  init(isAsked: Bool, dependencies: Dependencies) async throws {
    let service = await dependencies.services().cloud
    guard let url = service.url else {
      throw ServiceFailure.permanent("There is no url under [cloud] in config.ini.")
    }
    files = WebDAV(
      url: url, credential: try Credential(service.login, in: .cloud), isAsked: isAsked,
      fetch: dependencies.fetch)
    self.dependencies = dependencies
    ownStores = try dependencies.devices()
  }

  func isOwn(_ file: String) -> Bool {
    CloudCopyName.isFile(file, ofOneOf: ownStores)
  }

  func listing() async throws -> CloudListing {
    let keys = try dependencies.keys.all()
    let found = try await dependencies.retrying(files.list).compactMap { file in
      CloudCopyName(file.name).map { name in (name: name, size: file.size) }
    }
    let copies = found.sorted { first, second in first.name < second.name }.map { name, size in
      var copy = CloudListing.Copy.blank
      copy.name = name.text
      copy.device = name.device
      copy.at = name.time
      copy.size = size
      copy.isOwn = isOwn(name.text)
      copy.isEncrypted = name.keyID != nil
      copy.lacksKey = name.lacksKey(among: keys)
      return copy
    }
    return CloudListing(copies: copies)
  }

  /// A copy's JSON text.
  func read(_ name: CloudCopyName, with keys: [String: SyncKey]) async throws -> [UInt8] {
    let bytes = try await dependencies.retrying { try await files.download(name.text) }
    guard let key = name.keyID.flatMap({ keys[$0] }) else { return bytes }
    do {
      return try await dependencies.inBackground { try key.open(bytes) }
    } catch let fault as TargetFile.Fault {
      throw ServiceFailure.permanent("It \(fault.phrase).")
    }
  }

  /// It counts only once it has come back the same. A proxy can accept a file and keep nothing.
  func write(_ export: [UInt8], as name: CloudCopyName, sealedWith key: SyncKey?) async throws {
    let bytes = try await dependencies.inBackground { try key?.seal(export) ?? export }
    let type = key == nil ? "application/json" : "application/octet-stream"
    try await dependencies.retrying {
      try await files.upload(bytes, as: name.text, type: type)
      let kept: [UInt8]
      do {
        kept = try await files.download(name.text)
      } catch let failure as ServiceFailure {
        throw ServiceFailure.passing("The copy was accepted, but cannot be read back: \(failure)")
      }
      guard kept == bytes else {
        throw ServiceFailure.passing("The copy was accepted, but the server did not keep it whole.")
      }
    }
  }
}

extension CloudCopyName {
  func lacksKey(among keys: [String: SyncKey]) -> Bool {
    guard let keyID else { return false }
    return keys[keyID] == nil
  }
}
