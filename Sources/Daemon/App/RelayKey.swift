internal import CCrypto
internal import CSodium
internal import CZlib
import Core
import Formats

/// One phone's secret, and the topics and the key that follow from it.
///
///     letter    = base64(nonce | ciphertext and tag)
///     plaintext = length of the next part in four bytes | deflated JSON | zeros
///
/// `App/src/phone/relay/letters.ts` is the other end, and `docs/reference/phone-format.md` describes both.
struct RelayKey: Sendable {
  /// Who wrote a letter. It is authenticated, so that the relay cannot hand one back to its writer.
  enum Writer: String {
    case daemon
    case page
  }

  private static let format = 1
  private static let lengthSize = 4
  /// Sizes are rounded up to this, so that they tell less of what was done.
  private static let blockSize = 256
  /// Of a topic's name, as hexadecimal digits.
  private static let topicBytes = 16

  private let secret: [UInt8]
  private let cipherKey: [UInt8]
  /// The app's alerts, and the mailbox with the head and the outboxes.
  let topics: NtfyTopics
  let tableTopic: String

  static func random() throws -> RelayKey {
    try RelayKey(secret: SyncKey.randomBytes(vigil_key_size))
  }

  init(text: String) throws {
    guard let secret = [UInt8](base64: text), secret.count == vigil_key_size else {
      throw Refusal.invalid("That is no phone's secret.")
    }
    try self.init(secret: secret)
  }

  private init(secret: [UInt8]) throws {
    guard vigil_crypto_load() else {
      throw Self.failure("OpenSSL's libcrypto.so.3 cannot be loaded")
    }
    func derive(_ purpose: String) throws -> [UInt8] {
      var output = [UInt8](repeating: 0, count: vigil_key_size)
      guard vigil_crypto_derive(secret, "vigil \(purpose)", &output) else {
        throw Self.failure("OpenSSL has no HKDF")
      }
      return output
    }
    func topic(_ purpose: String) throws -> String {
      try "vigil-app-" + SyncKey.hex(derive(purpose).prefix(Self.topicBytes))
    }
    self.secret = secret
    cipherKey = try derive("key")
    topics = try NtfyTopics(messages: topic("alerts"), taps: topic("mail"))
    tableTopic = try topic("tables")
  }

  /// As the pairing link has it.
  var text: String { secret.base64 }

  func seal(_ contents: JSON, as name: String, by writer: Writer = .daemon) throws -> Letter {
    let json = contents.bytes
    guard json.count <= Limit.letterBytes else { throw Self.tooLarge }
    let deflated = try Self.deflate(json)
    let length = withUnsafeBytes(of: UInt32(deflated.count).bigEndian, Array.init)
    var plain = length + deflated
    plain += repeatElement(0, count: Self.blockSize - plain.count % Self.blockSize)

    let nonce = try SyncKey.randomBytes(vigil_nonce_size)
    var sealed = [UInt8](repeating: 0, count: plain.count + vigil_tag_size)
    let context = Self.context(name, writer)
    guard vigil_crypto_encrypt(cipherKey, nonce, context, plain, Int32(plain.count), &sealed) else {
      throw Self.failure("OpenSSL has no AES-GCM")
    }
    let letter = Letter(name: name, text: (nonce + sealed).base64)
    guard letter.pieces.count <= Limit.letterPieces else { throw Self.tooLarge }
    return letter
  }

  /// `nil` for one that is altered, too large, or not from that writer with this key.
  func open(_ letter: Letter?, by writer: Writer) -> JSON? {
    guard let letter, let bytes = [UInt8](base64: letter.text) else { return nil }
    let size = bytes.count - vigil_nonce_size - vigil_tag_size
    guard size > Self.lengthSize else { return nil }

    var plain = [UInt8](repeating: 0, count: size)
    let sealed = Array(bytes.dropFirst(vigil_nonce_size))
    let context = Self.context(letter.name, writer)
    guard vigil_crypto_decrypt(cipherKey, bytes, context, sealed, Int32(size), &plain) else {
      return nil
    }
    // zlib knows where its stream ends. Only a browser needs the length.
    return Self.inflate(Array(plain.dropFirst(Self.lengthSize))).flatMap { json in
      try? JSON(parsing: json)
    }
  }

  private static func context(_ name: String, _ writer: Writer) -> String {
    "vigil \(format) \(writer.rawValue) \(name)"
  }

  private static var tooLarge: PhoneProblem { failure("A part of its view is too large") }

  private static func failure(_ reason: String) -> PhoneProblem {
    PhoneProblem(.unsuitable, "Nothing can be encrypted for the phone: \(reason).")
  }

  // MARK: zlib

  private static func deflate(_ bytes: [UInt8]) throws -> ArraySlice<UInt8> {
    var size = compressBound(UInt(bytes.count))
    var output = [UInt8](repeating: 0, count: Int(size))
    guard compress2(&output, &size, bytes, UInt(bytes.count), Z_BEST_COMPRESSION) == Z_OK else {
      throw failure("zlib has no memory")
    }
    return output.prefix(Int(size))
  }

  private static func inflate(_ bytes: [UInt8]) -> ArraySlice<UInt8>? {
    let output = [UInt8](unsafeUninitializedCapacity: Limit.letterBytes) { buffer, count in
      var size = UInt(Limit.letterBytes)
      let result = uncompress(buffer.baseAddress, &size, bytes, UInt(bytes.count))
      count = result == Z_OK ? Int(size) : 0
    }
    return output.isEmpty ? nil : output[...]
  }
}

// The alphabet for addresses, without padding, since the secret goes into one.
extension [UInt8] {
  private static let variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING

  fileprivate init?(base64 text: String) {
    var bytes = [UInt8](repeating: 0, count: text.utf8.count)
    var size = 0
    let result = sodium_base642bin(
      &bytes, bytes.count, text, text.utf8.count, nil, &size, nil, Self.variant)
    guard result == 0 else { return nil }
    self = Array(bytes.prefix(size))
  }

  fileprivate var base64: String {
    var text = [CChar](repeating: 0, count: sodium_base64_encoded_len(count, Self.variant))
    sodium_bin2base64(&text, text.count, self, count, Self.variant)
    return String(decoding: text.dropLast().map(UInt8.init), as: UTF8.self)
  }
}
