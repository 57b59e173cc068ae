internal import CMicrohttpd
import Core
import Posix

/// An HTTP server on loopback. Each connection has a thread, so a handler may block.
final class WebServer: Sendable {
  /// Judges a request by its head, so that one which is refused is not read any further.
  typealias Router = @Sendable (RequestHead) throws -> Handler
  typealias Handler = (_ body: [UInt8]) throws -> Response

  /// A request whose body is being read.
  private final class Upload {
    let handler: Handler
    var body: [UInt8] = []

    init(for handler: @escaping Handler) {
      self.handler = handler
    }
  }

  private let route: Router
  private let headers: [String: String]

  /// Every response gets `headers`.
  init(headers: [String: String], route: @escaping Router) {
    self.headers = headers
    self.route = route
  }

  /// Serves for as long as the process runs, and returns the port.
  func start() throws -> Int {
    let handle: MHD_AccessHandlerCallback = {
      context, connection, path, method, _, chunk, chunkSize, slot in
      guard let context, let connection, let path, let method, let chunkSize, let slot else {
        return .NO
      }
      let server = Unmanaged<WebServer>.fromOpaque(context).takeUnretainedValue()
      guard let upload = slot.pointee else {
        let head = RequestHead(connection, String(cString: method), String(cString: path))
        return server.begin(head, on: connection, keepingUploadIn: slot)
      }
      let bytes = UnsafeRawBufferPointer(start: chunk, count: chunkSize.pointee)
      chunkSize.pointee = 0
      return server.receive(
        bytes, of: Unmanaged.fromOpaque(upload).takeUnretainedValue(), on: connection)
    }
    let complete: MHD_RequestCompletedCallback = { _, _, slot, _ in
      guard let upload = slot?.pointee.take() else { return }
      Unmanaged<Upload>.fromOpaque(upload).release()
    }

    let daemon = vigil_http_start(
      handle, complete, Unmanaged.passRetained(self).toOpaque(), UInt32(Limit.appConnections),
      UInt32(Limit.appSilenceSeconds), Limit.appHeaders)
    guard let daemon else { throw SystemError(message: "Cannot listen on 127.0.0.1.") }
    return Int(vigil_http_port(daemon))
  }

  private func begin(
    _ head: RequestHead, on connection: OpaquePointer,
    keepingUploadIn slot: UnsafeMutablePointer<UnsafeMutableRawPointer?>
  ) -> MHD_Result {
    do {
      let handler = try route(head)
      try Self.checkLength(head)
      slot.pointee = Unmanaged.passRetained(Upload(for: handler)).toOpaque()
      return .YES
    } catch {
      return send(Self.response(to: error), on: connection)
    }
  }

  /// No bytes mean that the body is complete.
  private func receive(
    _ bytes: UnsafeRawBufferPointer, of upload: Upload, on connection: OpaquePointer
  ) -> MHD_Result {
    guard bytes.isEmpty else {
      upload.body += bytes
      return .YES
    }
    do {
      return send(try upload.handler(upload.body), on: connection)
    } catch {
      return send(Self.response(to: error), on: connection)
    }
  }

  /// libmicrohttpd itself reads no more than the stated length, and refuses one that is no number.
  private static func checkLength(_ head: RequestHead) throws {
    guard head.header("Transfer-Encoding") == nil else {
      throw HTTPError(.lengthRequired, "A request must state its length.")
    }
    guard let length = Int(head.header("Content-Length") ?? "0"), length <= Limit.appRequest else {
      throw HTTPError(.contentTooLarge, "A request may be \(Limit.appRequest.asSize).")
    }
  }

  private static func response(to error: any Error) -> Response {
    if let error = error as? HTTPError { return error.response }
    return HTTPError(error is Refusal ? .badRequest : .internalError, "\(error)").response
  }

  private func send(_ response: Response, on connection: OpaquePointer) -> MHD_Result {
    guard let handle = Self.handle(for: response.body, on: connection) else { return .NO }
    defer { MHD_destroy_response(handle) }
    MHD_add_response_header(handle, "Content-Type", response.type)
    for (name, value) in headers {
      MHD_add_response_header(handle, name, value)
    }
    return MHD_queue_response(connection, response.status.rawValue, handle)
  }

  private static func handle(for body: Response.Body, on connection: OpaquePointer)
    -> OpaquePointer?
  {
    switch body {
    case .bytes(var bytes):
      return MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
    case .stream(let next):
      return StreamedBody(on: connection, next: next)?.makeResponse()
    }
  }
}

extension RequestHead {
  fileprivate init(_ connection: OpaquePointer, _ method: String, _ path: String) {
    self.init(
      method: method, path: path, serverPort: Int(vigil_http_server_port(connection)),
      clientPort: Int(vigil_http_client_port(connection))
    ) { name in
      let value = MHD_lookup_connection_value(connection, .HEADER_KIND, name)
      return value.map { text in String(cString: text) }
    }
  }
}
