internal import CCurl
import Core
import Posix
import Synchronization

/// One blocking libcurl transfer.
///
/// libcurl verifies TLS and keeps credentials from any other host, unless it is told not to.
final class Transfer: Sendable {
  private typealias Handle = UnsafeMutableRawPointer

  private static let connectTimeoutSeconds: Int = 10
  /// A transfer that moves nothing for this long has stalled.
  private static let stallSeconds: Int = 30
  private static let redirectLimit: Int = 3

  private let request: HTTP.Request
  private let authorization: HTTP.Authorization?
  private let received: Mutex<[UInt8]> = Mutex([])
  private let isCancelled: Atomic<Bool> = Atomic(false)

  init(_ request: HTTP.Request, with authorization: HTTP.Authorization?) {
    self.request = request
    self.authorization = authorization
  }

  /// May be called from any thread. libcurl asks about once a second.
  func cancel() {
    isCancelled.store(true, ordering: .relaxed)
  }

  func perform() throws -> HTTP.Response {
    guard vigil_curl_load(), let handle = vigil_curl_open() else {
      throw ServiceFailure.permanent(
        "libcurl cannot be loaded. Install it, in version 7.81 or later.")
    }
    let headers = headerLines.reduce(nil) { list, line in vigil_curl_append(list, line) }
    defer {
      vigil_curl_close(handle)
      vigil_curl_free_list(headers)
    }
    try setLimits(on: handle)
    try setRequest(on: handle)
    try setCallbacks(on: handle)
    try check(vigil_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers))

    var head = vigil_curl_response()
    // libcurl does not copy the body, so the transfer happens while the pointer is valid.
    try (request.body ?? []).withUnsafeBytes { body in
      if request.body != nil {
        try set(CURLOPT_POSTFIELDSIZE, to: body.count, on: handle)
        try check(vigil_curl_set_pointer(handle, CURLOPT_POSTFIELDS, body.baseAddress))
      }
      try check(vigil_curl_perform(handle, &head))
    }
    return HTTP.Response(
      status: HTTP.Status(rawValue: head.status), body: received.withLock { $0 },
      askedForBasic: head.asked_for_basic, askedForDigest: head.asked_for_digest,
      date: head.date > 0 ? Instant(seconds: head.date) : nil,
      retryAfter: head.retry_after > 0 ? min(head.retry_after, Limit.retryAfter) : nil)
  }

  private var headerLines: [String] {
    // The empty header keeps libcurl from waiting for a go-ahead before a large body.
    var lines = request.headers + ["Expect:"]
    if case .bearer(let token) = authorization { lines.append("Authorization: Bearer \(token)") }
    return lines
  }

  private func setLimits(on handle: Handle) throws {
    try set(CURLOPT_NOSIGNAL, to: 1, on: handle)
    try set(CURLOPT_CONNECTTIMEOUT, to: Self.connectTimeoutSeconds, on: handle)
    try set(CURLOPT_TIMEOUT, to: request.timeoutSeconds, on: handle)
    try set(CURLOPT_LOW_SPEED_LIMIT, to: 1, on: handle)
    try set(CURLOPT_LOW_SPEED_TIME, to: Self.stallSeconds, on: handle)
    let address = WebAddress(request.url)
    try check(vigil_curl_allow_only_web(handle, address?.usesTLS ?? true))
    // A proxy from the environment would carry a request for this machine over the network.
    if address?.isOnThisMachine == true { try set(CURLOPT_PROXY, to: "", on: handle) }

    // Only reads follow a redirect: the body of a write is as private as a credential.
    try set(CURLOPT_FOLLOWLOCATION, to: request.method == .get ? 1 : 0, on: handle)
    try set(CURLOPT_MAXREDIRS, to: Self.redirectLimit, on: handle)
  }

  private func setRequest(on handle: Handle) throws {
    try set(CURLOPT_URL, to: request.url, on: handle)
    try set(CURLOPT_CUSTOMREQUEST, to: request.method.rawValue, on: handle)
    try set(CURLOPT_USERAGENT, to: "Vigil/\(Version.release)", on: handle)
    // Empty means every compression that libcurl knows.
    try set(CURLOPT_ACCEPT_ENCODING, to: "", on: handle)
    if case .password(let user, let password, let scheme) = authorization {
      try set(CURLOPT_USERNAME, to: user, on: handle)
      try set(CURLOPT_PASSWORD, to: password, on: handle)
      try check(vigil_curl_allow_schemes(handle, scheme != .digest, scheme != .basic))
    }
    if let certificates = Environment["SSL_CERT_FILE"] {
      try set(CURLOPT_CAINFO, to: certificates, on: handle)
    }
  }

  private func setCallbacks(on handle: Handle) throws {
    // Taking fewer bytes than were offered ends the transfer.
    let write: curl_write_callback = { bytes, _, count, context in
      let chunk = Array(UnsafeRawBufferPointer(start: bytes, count: count))
      guard let transfer = Transfer.from(context), transfer.receive(chunk) else { return 0 }
      return count
    }
    // Anything but zero ends the transfer.
    let progress: curl_xferinfo_callback = { context, _, _, _, _ in
      guard let transfer = Transfer.from(context) else { return 1 }
      return transfer.isCancelled.load(ordering: .relaxed) ? 1 : 0
    }
    let context = Unmanaged.passUnretained(self).toOpaque()
    try check(vigil_curl_set_callbacks(handle, context, write, progress))
  }

  private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  /// Says whether the transfer may go on.
  private func receive(_ chunk: [UInt8]) -> Bool {
    request.stream?(chunk)
    return received.withLock { body in
      body.reserveCapacity(min(request.expectedSize, request.replyLimit))
      let room = request.replyLimit - body.count
      body += chunk.prefix(room)
      return chunk.count <= room || request.stream != nil
    }
  }

  private func set(_ option: CURLoption, to number: Int, on handle: Handle) throws {
    try check(vigil_curl_set_number(handle, option, number))
  }

  private func set(_ option: CURLoption, to text: String, on handle: Handle) throws {
    try check(vigil_curl_set_pointer(handle, option, text))
  }

  private func check(_ code: CURLcode) throws {
    guard code != CURLE_OK else { return }
    let reason =
      if code == CURLE_WRITE_ERROR {
        "The reply is larger than \(request.replyLimit.asSize)"
      } else {
        String(cString: vigil_curl_describe(code))
      }
    let permanentCodes = [CURLE_URL_MALFORMAT, CURLE_UNSUPPORTED_PROTOCOL, CURLE_UNKNOWN_OPTION]
    throw ServiceFailure(
      description: "\(request.host): \(reason).", isPermanent: permanentCodes.contains(code))
  }
}
