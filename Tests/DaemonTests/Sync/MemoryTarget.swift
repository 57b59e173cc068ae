@testable import Core
@testable import Daemon

/// A target in memory, which a test can fill, empty and spoil between or during rounds.
///
/// Only one task ever uses it, so it needs no lock.
final class MemoryTarget: SyncStorage, @unchecked Sendable {
  /// What goes wrong with one request.
  enum Mishap {
    /// The request has no effect.
    case fails
    /// The request has its effect, and the reply is lost.
    case losesReply
    /// An upload breaks off, and stays as far as it came.
    case cutsUpload
    case showsLoginPage
  }

  static let loginPage = Array("<html><body>Please log in to use this network</body></html>".utf8)

  var files: [String: [UInt8]] = [:]
  /// Files that have not arrived yet, or that a listing leaves out.
  var hidden: Set<String> = []
  /// Runs before each request, and says whether that goes wrong.
  var beforeRequest: () async throws -> Mishap? = { nil }
  private(set) var requestCount = 0
  private(set) var bytesWritten = 0
  private(set) var bytesRead = 0
  private var nameCount: UInt64 = 0

  var names: [String] { files.keys.sorted() }

  /// The same on every run, and in no order.
  func newName() -> String {
    nameCount += 1
    return String(Identifier.mixed(nameCount), radix: 16) + ".vigil"
  }

  func list() async throws -> Listing {
    guard try await begin() == nil else { throw SyncProblem("The listing failed.") }
    var listing = Listing()
    for name in names where !hidden.contains(name) {
      listing.add(TargetFile(name: name, size: files[name]?.count))
    }
    return listing
  }

  func read(_ file: TargetFile) async throws -> [UInt8]? {
    let mishap = try await begin()
    if mishap == .showsLoginPage { return Self.loginPage }
    guard mishap == nil else { throw SyncProblem("The download failed.") }
    bytesRead += files[file.name]?.count ?? 0
    return files[file.name]
  }

  func write(_ bytes: [UInt8], as name: String) async throws -> TargetFile {
    let mishap = try await begin()
    if mishap == nil || mishap == .losesReply { files[name] = bytes }
    if mishap == .cutsUpload { files[name] = Array(bytes.prefix(bytes.count / 2)) }
    guard mishap == nil else { throw SyncProblem("The upload failed.") }
    bytesWritten += bytes.count
    return TargetFile(name: name, size: bytes.count)
  }

  func remove(_ name: String) async throws {
    let mishap = try await begin()
    if mishap == nil || mishap == .losesReply { files[name] = nil }
    guard mishap == nil else { throw SyncProblem("The removal failed.") }
  }

  func flipByte(in name: String) {
    guard let count = files[name]?.count, count > 0 else { return }
    files[name]?[count * 2 / 3] ^= 1
  }

  private func begin() async throws -> Mishap? {
    requestCount += 1
    return try await beforeRequest()
  }
}
