import Core
import Formats

/// One folder on a WebDAV server.
struct WebDAV {
  struct File {
    let name: String
    /// In bytes, if the server says.
    let size: Int?
  }

  /// Asking for every property would make a listing several times as long.
  private static let sizeQuestion: String =
    #"<?xml version="1.0"?><propfind xmlns="DAV:"><prop><getcontentlength/></prop></propfind>"#
  private static let listingLimit: Int = 16.mebibytes
  /// How many missing folders above this one are made.
  private static let missingParentLimit: Int = 4
  /// Not the usual `.part` or `.filepart`, since Nextcloud and ownCloud refuse those.
  private static let draftSuffix: String = ".draft"
  /// Servers disagree on how to say that the folder is missing.
  private static let missingFolderStatuses: [HTTP.Status] = [
    .forbidden, .notFound, .conflict, .internalServerError,
  ]
  /// How a server, or a proxy in front of it, says that it cannot move files.
  private static let cannotMoveStatuses: [HTTP.Status] = [
    .methodNotAllowed, .notImplemented, .badGateway,
  ]

  /// It ends in a slash.
  private let folderURL: String
  private let credential: Credential?
  /// Whether the user waits for this work.
  private let isAsked: Bool
  private let fetch: HTTP.Fetch

  init(url: String, credential: Credential?, isAsked: Bool, fetch: @escaping HTTP.Fetch) {
    folderURL = url.withoutTrailingSlash + "/"
    self.credential = credential
    self.isAsked = isAsked
    self.fetch = fetch
  }

  /// Uploads a file under another name, and gives it its own only once it is whole.
  func upload(_ bytes: [UInt8], as name: String, type: String) async throws {
    let draft = name + Self.draftSuffix
    let putDraft = putRequest(bytes, as: draft, type: type)
    var response = try await fetch(putDraft)
    if Self.missingFolderStatuses.contains(response.status) {
      try await makeFolder(address(folderURL), missingParents: Self.missingParentLimit)
      response = try await fetch(putDraft)
    }
    try response.check(for: putDraft)

    var move = request(.move, url(of: draft))
    move.headers = [
      "Destination: \(try address(url(of: name)).withoutCredentials)", "Overwrite: T",
    ]
    response = try await fetch(move)
    guard Self.cannotMoveStatuses.contains(response.status) else {
      return try response.check(for: move)
    }

    // Without MOVE, a cut upload leaves a broken file under a new name. A restore passes over it.
    let put = putRequest(bytes, as: name, type: type)
    try await fetch(put).check(for: put)
  }

  func download(_ name: String) async throws -> [UInt8] {
    let get = getRequest(name, limit: Limit.importedFile)
    let response = try await fetch(get)
    try response.check(for: get)
    return response.body
  }

  /// Returns whatever the file holds, even a web page, or `nil` if it has gone.
  func downloadIfThere(_ name: String, ofSize size: Int?, limit: Int) async throws -> [UInt8]? {
    var get = getRequest(name, limit: limit)
    get.acceptsWebPage = true
    get.expectedSize = size ?? 0
    let response = try await fetch(get)
    guard response.status != .notFound else { return nil }
    try response.check(for: get)
    return response.body
  }

  /// Removes a file, if it is still there. Nextcloud would otherwise keep it in its trash.
  func delete(_ name: String) async throws {
    var delete = request(.delete, url(of: name))
    delete.headers = ["X-NC-Skip-Trashbin: true"]
    let response = try await fetch(delete)
    if response.status != .notFound { try response.check(for: delete) }
  }

  /// The files in the folder, or none if it does not exist yet.
  func list() async throws -> [File] {
    var list = request(.list, folderURL)
    list.headers = ["Depth: 1", "Content-Type: application/xml"]
    list.body = Array(Self.sizeQuestion.utf8)
    list.replyLimit = Self.listingLimit
    let response = try await fetch(list)
    if response.status == .notFound { return [] }
    try response.check(for: list)

    do {
      let elements = try XML.elements(named: ["href", "getcontentlength"], in: response.body)
      return Self.files(from: elements, in: try address(folderURL))
    } catch let fault as XML.Fault {
      throw ServiceFailure.passing("The listing from \(list.host) cannot be read: \(fault).")
    }
  }

  /// Each entry's reference comes first, and then its size if it has one.
  private static func files(from elements: [XML.Element], in folder: WebAddress) -> [File] {
    var files: [File] = []
    for (position, element) in elements.enumerated() where element.name == "href" {
      // A reference that is no URL cannot be Vigil's, since its names need no escaping.
      guard let address = WebAddress(element.text.trimmed, relativeTo: folder),
        let name = address.lastComponent, !address.path.hasSuffix("/")
      else { continue }
      let size = elements.dropFirst(position + 1).first.flatMap { UInt32($0.text.trimmed) }
      files.append(File(name: name, size: size.map { Int($0) }))
    }
    return files
  }

  /// Whether it worked shows in the upload that follows.
  private func makeFolder(_ folder: WebAddress, missingParents: Int) async throws {
    let make = request(.makeFolder, folder.text)
    let parentIsMissing = try await fetch(make).status == .conflict
    guard parentIsMissing, missingParents > 0, let parent = folder.parentFolder else { return }
    try await makeFolder(parent, missingParents: missingParents - 1)
    _ = try await fetch(make)
  }

  private func url(of name: String) -> String {
    folderURL + name.percentEncoded()
  }

  private func address(_ url: String) throws -> WebAddress {
    guard let address = WebAddress(url) else {
      throw ServiceFailure.permanent("The folder's address is not a web address.")
    }
    return address
  }

  private func request(_ method: HTTP.Method, _ url: String) -> HTTP.Request {
    var request = HTTP.Request(method, url)
    request.credential = credential
    request.retriesRefusedLogin = isAsked
    return request
  }

  private func getRequest(_ name: String, limit: Int) -> HTTP.Request {
    var get = request(.get, url(of: name))
    get.replyLimit = limit
    get.timeoutSeconds = Limit.fileTransferSeconds
    return get
  }

  private func putRequest(_ bytes: [UInt8], as name: String, type: String) -> HTTP.Request {
    var put = request(.put, url(of: name))
    put.headers = ["Content-Type: \(type)"]
    put.body = bytes
    put.timeoutSeconds = Limit.fileTransferSeconds
    return put
  }
}
