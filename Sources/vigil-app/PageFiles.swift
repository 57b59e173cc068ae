import Core
import Host
import Posix

/// The files of the page. They are read once, so that an upgrade cannot mix old ones with new.
struct PageFiles: Sendable {
  private static let index = "index.html"
  private static let types = [
    index: "text/html; charset=utf-8",
    "app.js": "text/javascript; charset=utf-8",
    "app.css": "text/css; charset=utf-8",
    "icon.svg": "image/svg+xml",
  ]

  private var contents: [String: [UInt8]] = [:]

  init(in folder: String) throws {
    for name in Self.types.keys {
      contents[name] = try Files.read(folder + "/" + name, limit: 16.mebibytes)
    }
  }

  subscript(path: String) -> Response? {
    let name = path == "/" ? Self.index : String(path.dropFirst())
    guard let bytes = contents[name], let type = Self.types[name] else { return nil }
    return Response(type: type, body: .bytes(bytes))
  }
}
