internal import CMicrohttpd
import Core
import Posix

/// A response's body that goes on until its source ends, or the client leaves.
final class StreamedBody {
  /// libmicrohttpd's `MHD_SIZE_UNKNOWN` and `MHD_CONTENT_READER_END_OF_STREAM`.
  private static let unknownSize = UInt64.max
  private static let endOfStream = -1

  private let client: Descriptor
  private let next: (Descriptor) -> [UInt8]?
  private var unsent: ArraySlice<UInt8> = []

  /// It fails if the process has no descriptor left.
  init?(on connection: OpaquePointer, next: @escaping (Descriptor) -> [UInt8]?) {
    guard let client = try? Descriptor(copying: vigil_http_socket(connection)) else { return nil }
    self.client = client
    self.next = next
    vigil_http_never_time_out(connection)
  }

  /// The response keeps this body until it is destroyed.
  func makeResponse() -> OpaquePointer? {
    let read: MHD_ContentReaderCallback = { context, _, buffer, size in
      guard let context else { return StreamedBody.endOfStream }
      let body = Unmanaged<StreamedBody>.fromOpaque(context).takeUnretainedValue()
      return body.fill(UnsafeMutableRawBufferPointer(start: buffer, count: size))
    }
    let release: MHD_ContentReaderFreeCallback = { context in
      guard let context else { return }
      Unmanaged<StreamedBody>.fromOpaque(context).release()
    }
    let context = Unmanaged.passRetained(self).toOpaque()
    return MHD_create_response_from_callback(Self.unknownSize, 1.kibibytes, read, context, release)
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
    if unsent.isEmpty {
      guard let bytes = next(client) else { return Self.endOfStream }
      unsent = bytes[...]
    }
    let part = unsent.prefix(buffer.count)
    buffer.copyBytes(from: part)
    unsent.removeFirst(part.count)
    return part.count
  }
}
