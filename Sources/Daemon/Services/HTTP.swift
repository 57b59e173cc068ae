import CCurl
import Core
import Posix
import Synchronization

/// Why a service did not do what was asked. It never holds an address's path or a credential.
struct ServiceFailure: Error, CustomStringConvertible {
  let description: String
  /// Whether trying again cannot help until the user changes something.
  let isPermanent: Bool

  init(_ description: String, isPermanent: Bool) {
    self.description = description
    self.isPermanent = isPermanent
  }

  /// Logs any error from an effect as a failure, and passes cancellation on.
  init(_ error: any Error, in topic: String) throws {
    try Task.checkCancellation()
    self = error as? ServiceFailure ?? ServiceFailure("\(error)", isPermanent: true)
    Log.write(topic, description)
  }
}

enum HTTP {
  struct Request: Sendable {
    var method: String = "GET"
    var url: String
    var headers: [String] = []
    var body: [UInt8]?
    var bearer: String?
    var login: (user: String, password: String)?
    var replyLimit: Int = 2 << 20
    var seconds: Int = 20
    /// For a webhook, whose reply can be anything.
    var acceptsWebPage: Bool = false

    /// The host and port, which is all of an address that is safe to show.
    var host: String {
      String(
        url.split(separator: "/").dropFirst().first?.split(separator: "@").last?.prefix {
          $0 != "?"
        } ?? "")
    }
  }

  struct Response: Sendable {
    var status: Int
    var body: [UInt8] = []

    var isWebPage: Bool {
      let start = String(decoding: body.prefix(100), as: UTF8.self).trimmed.lowercased()
      return start.hasPrefix("<html") || start.hasPrefix("<!doctype html")
    }

    var isSuccess: Bool { (200..<300).contains(status) }

    /// Throws unless the status is one of success. The server's own words are left out, as they can echo a credential.
    @discardableResult
    func checked(_ request: Request) throws -> Response {
      guard !isSuccess else {
        guard status == 200, isWebPage, !request.acceptsWebPage else { return self }
        throw ServiceFailure(
          "\(request.host) answered with a web page, which may be a login page.", isPermanent: false
        )
      }
      let meaning =
        switch status {
        case 300..<400: "it redirects; put the new address in config.ini"
        case 400: "the request was not understood"
        case 401: "the credentials are missing or wrong; check config.ini"
        case 403: "access is forbidden; check the credentials in config.ini"
        case 404: "nothing is at that address; check config.ini"
        case 429: "too many requests"
        case 507: "it is out of space"
        case 500...: "the server failed"
        default: "the request was refused"
        }
      throw ServiceFailure(
        "\(request.host) answered HTTP \(status): \(meaning).",
        isPermanent: status < 500 && ![408, 423, 425, 429].contains(status))
    }
  }

  static func fetch(_ request: Request) async throws -> Response {
    let transfer = Transfer(request)
    return try await withTaskCancellationHandler {
      try await Thread.run { try transfer.perform() }
    } onCancel: {
      transfer.isCancelled.store(true, ordering: .relaxed)
    }
  }
}

/// One blocking libcurl transfer.
private final class Transfer: Sendable {
  let isCancelled: Atomic<Bool> = Atomic(false)
  private let request: HTTP.Request
  private let received: Mutex<[UInt8]> = Mutex([])

  init(_ request: HTTP.Request) { self.request = request }

  func perform() throws -> HTTP.Response {
    guard vigil_curl_load(), let handle = vigil_curl_open() else {
      throw ServiceFailure("libcurl cannot be loaded. Install libcurl4.", isPermanent: true)
    }
    let lines =
      request.headers + ["Expect:"] + (request.bearer.map { ["Authorization: Bearer \($0)"] } ?? [])
    let headers = lines.reduce(nil) { vigil_curl_append($0, $1) }
    defer {
      vigil_curl_close(handle)
      vigil_curl_free_list(headers)
    }
    try configure(handle)
    try check(vigil_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers))
    var status = 0
    try (request.body ?? []).withUnsafeBytes { body in
      if request.body != nil {
        try check(vigil_curl_set_number(handle, CURLOPT_POSTFIELDSIZE, body.count))
        try check(vigil_curl_set_pointer(handle, CURLOPT_POSTFIELDS, body.baseAddress))
      }
      try check(vigil_curl_perform(handle, &status))
    }
    return HTTP.Response(status: status, body: received.withLock { $0 })
  }

  /// libcurl verifies TLS, and keeps credentials from another host, unless told not to.
  private func configure(_ handle: UnsafeMutableRawPointer) throws {
    // Only reads follow a redirect: the body of a write is as private as a credential.
    let numbers: [(CURLoption, Int)] = [
      (CURLOPT_NOSIGNAL, 1), (CURLOPT_CONNECTTIMEOUT, 10), (CURLOPT_TIMEOUT, request.seconds),
      (CURLOPT_LOW_SPEED_LIMIT, 1),
      (CURLOPT_LOW_SPEED_TIME, 30), (CURLOPT_FOLLOWLOCATION, request.method == "GET" ? 1 : 0),
      (CURLOPT_MAXREDIRS, 3),
    ]
    let texts: [(CURLoption, String?)] = [
      (CURLOPT_URL, request.url), (CURLOPT_CUSTOMREQUEST, request.method),
      (CURLOPT_USERAGENT, "Vigil/\(Version.release)"),
      (CURLOPT_ACCEPT_ENCODING, ""), (CURLOPT_PROTOCOLS_STR, "http,https"),
      (
        CURLOPT_REDIR_PROTOCOLS_STR,
        request.url.lowercased().hasPrefix("https") ? "https" : "http,https"
      ),
      (CURLOPT_USERNAME, request.login?.user), (CURLOPT_PASSWORD, request.login?.password),
      (CURLOPT_CAINFO, Environment["SSL_CERT_FILE"]),
    ]
    for (option, number) in numbers { try check(vigil_curl_set_number(handle, option, number)) }
    for case (let option, let text?) in texts {
      try check(vigil_curl_set_pointer(handle, option, text))
    }
    let code = vigil_curl_set_callbacks(
      handle, Unmanaged.passUnretained(self).toOpaque(),
      { bytes, _, count, context in
        Transfer.from(context)?.receive(UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
      },
      { context, _, _, _, _ in
        Transfer.from(context)?.isCancelled.load(ordering: .relaxed) == false ? 0 : 1
      })
    try check(code)
  }

  private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) -> Int {
    let chunk = Array(bytes)
    return received.withLock { body in
      guard body.count + chunk.count <= request.replyLimit else { return 0 }
      body += chunk
      return chunk.count
    }
  }

  private func check(_ code: CURLcode) throws {
    guard code != CURLE_OK else { return }
    let reason =
      code == CURLE_WRITE_ERROR
      ? "The reply is larger than \(request.replyLimit.asSize)"
      : String(cString: vigil_curl_describe(code))
    throw ServiceFailure(
      "\(request.host): \(reason).",
      isPermanent: [CURLE_URL_MALFORMAT, CURLE_UNSUPPORTED_PROTOCOL, CURLE_UNKNOWN_OPTION].contains(
        code))
  }
}

extension String {
  var withoutTrailingSlash: String {
    hasSuffix("/") ? String(dropLast()).withoutTrailingSlash : self
  }
}
