internal import CSodium
import Core

/// A secret key, and the envelope of the sync files and cloud copies that it seals.
///
///     "VIGIL" | format | key id | nonce | ciphertext and tag
///        5        1        8        24
///
/// The cipher is libsodium's XChaCha20-Poly1305, which also authenticates the first three parts.
struct SyncKey: Sendable {
  private static let magic: [UInt8] = Array("VIGIL".utf8)
  /// It changes only for files that an earlier release would misread.
  private static let format: UInt8 = 1
  private static let idSize: Int = 8
  private static let secretSize: Int = Int(crypto_kdf_KEYBYTES)
  private static let nonceSize: Int = Int(crypto_aead_xchacha20poly1305_ietf_NPUBBYTES)
  private static let tagSize: Int = Int(crypto_aead_xchacha20poly1305_ietf_ABYTES)
  private static let bytesPerCodeGroup: Int = 4
  private static let isSodiumReady: Bool = sodium_init() >= 0

  private let secret: [UInt8]
  private let cipherKey: [UInt8]
  /// How every file under this key begins.
  private let header: [UInt8]

  static func random() throws -> SyncKey {
    try SyncKey(secret: randomBytes(secretSize))
  }

  /// Reads a join code in either letter case, with or without its dashes.
  init(code: String) throws {
    var secret = [UInt8](repeating: 0, count: Self.secretSize)
    var size = 0
    let result = sodium_hex2bin(
      &secret, secret.count, code, code.utf8.count, "- \t\r\n", &size, nil)
    guard result == 0, size == Self.secretSize else {
      throw Refusal.invalid(
        """
        That is not a join code or a recovery code, which have eight groups of eight digits and \
        letters from a to f.
        """
      ).suggesting(.query("sync.code", "shows the first"), .query("cloud.code", "shows the second"))
    }
    try self.init(secret: secret)
  }

  private init(secret: [UInt8]) throws {
    try Self.prepareSodium()
    self.secret = secret
    cipherKey = Self.subkey(1, of: secret)
    header = Self.magic + [Self.format] + Self.subkey(2, of: secret).prefix(Self.idSize)
  }

  /// Tells it from other keys, and is no secret.
  var id: String { Self.hex(header.suffix(Self.idSize)) }

  var code: String {
    let starts = stride(from: 0, to: secret.count, by: Self.bytesPerCodeGroup)
    let groups = starts.map { Self.hex(secret[$0...].prefix(Self.bytesPerCodeGroup)) }
    return groups.joined(separator: "-")
  }

  // MARK: Files

  func seal(_ contents: [UInt8]) throws -> [UInt8] {
    let nonce = try Self.randomBytes(Self.nonceSize)
    var file = header + nonce
    let start = file.count
    file += repeatElement(0, count: contents.count + Self.tagSize)
    file.withUnsafeMutableBufferPointer { file in
      guard let output = file.baseAddress?.advanced(by: start) else { return }
      crypto_aead_xchacha20poly1305_ietf_encrypt(
        output, nil, contents, UInt64(contents.count), header, UInt64(header.count), nil, nonce,
        cipherKey)
    }
    return file
  }

  func open(_ file: [UInt8]) throws(TargetFile.Fault) -> [UInt8] {
    let overhead = header.count + Self.nonceSize + Self.tagSize
    guard file.count >= overhead, file.starts(with: Self.magic) else { throw .altered }
    let nonce = Array(file[header.count...].prefix(Self.nonceSize))
    let sealed = file[(header.count + Self.nonceSize)...]

    func decrypt(to contents: UnsafeMutablePointer<UInt8>?) -> Bool {
      let result = sealed.withUnsafeBufferPointer { sealed -> Int32 in
        guard let start = sealed.baseAddress else { return -1 }
        return crypto_aead_xchacha20poly1305_ietf_decrypt(
          contents, nil, nil, start, UInt64(sealed.count), header, UInt64(header.count), nonce,
          cipherKey)
      }
      return result == 0
    }

    // With nowhere to write, libsodium only verifies. So a damaged file is in memory only once.
    let isAuthentic = decrypt(to: nil)
    // It was tried with this key's own header. If that worked, only the header has been altered.
    let hasOwnHeader = file.starts(with: header)
    if isAuthentic, hasOwnHeader {
      var contents = [UInt8](repeating: 0, count: file.count - overhead)
      if decrypt(to: &contents) { return contents }
    }
    if isAuthentic || hasOwnHeader { throw .altered }
    throw file[Self.magic.count] > Self.format ? .newerFormat : .otherKey
  }

  // MARK: libsodium

  /// Random bytes as lowercase hexadecimal digits.
  static func randomText(bytes count: Int) throws -> String {
    hex(try randomBytes(count)[...])
  }

  private static func prepareSodium() throws {
    guard isSodiumReady else { throw SyncProblem("libsodium cannot be set up.", needsUser: true) }
  }

  static func randomBytes(_ count: Int) throws -> [UInt8] {
    try prepareSodium()
    var bytes = [UInt8](repeating: 0, count: count)
    randombytes_buf(&bytes, count)
    return bytes
  }

  private static func subkey(_ number: UInt64, of secret: [UInt8]) -> [UInt8] {
    var subkey = [UInt8](repeating: 0, count: secretSize)
    crypto_kdf_derive_from_key(&subkey, secretSize, number, "vigilsyn", secret)
    return subkey
  }

  static func hex(_ bytes: ArraySlice<UInt8>) -> String {
    bytes.map { Int($0).padded(2, radix: 16) }.joined()
  }
}
