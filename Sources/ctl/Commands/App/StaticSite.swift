import Core
import Host
import Posix

/// The phone's page, which is the same for everyone.
enum StaticSite {
  /// Only Vigil's export has this file. It is written last, since phones update when it changes.
  private static let worker = "vigil-worker.js"

  /// Returns the names of its files, and of the others in the folder. It replaces an earlier export, and no other site's files.
  static func export(to folder: String) throws -> (own: [String], others: [String]) {
    let source = try Places.appFiles + "/phone"
    guard Files.exists(source + "/" + worker) else {
      throw SystemError(message: "The app's files are not in \(source). Install Vigil again.")
    }
    let names = try Files.list(source).filter { name in name != worker }.sorted() + [worker]

    if let status = try Files.status(folder), status.kind != .folder {
      throw SystemError(message: "\(folder) is not a folder.")
    }
    try refuseIfPrivateFilesLie(in: folder)
    let present = try Files.list(folder)
    if !present.contains(worker), let taken = names.first(where: present.contains) {
      throw SystemError(
        message: "\(folder) has another \(taken), so nothing was written. Choose an empty folder.")
    }
    // A web server runs as another user.
    if !Files.exists(folder) {
      try Files.makeFolder(folder)
      try Files.makeReadableToAll(folder)
    }
    for name in names {
      let bytes = try Files.read(source + "/" + name, limit: 16.mebibytes)
      try Files.write(bytes, to: folder + "/" + name)
      try Files.makeReadableToAll(folder + "/" + name)
    }
    return (names, present.filter { name in !names.contains(name) })
  }

  /// The folder is to be published, with all that is below it. One that is yet to be made in the
  /// data folder may get keys later.
  private static func refuseIfPrivateFilesLie(in folder: String) throws {
    var existing = folder.hasPrefix("/") ? folder : "./" + folder
    while !Files.exists(existing) {
      existing = Files.folder(of: existing)
    }
    for place in [Places.data, Places.configuration] where Files.exists(place) {
      let holdsPlace = try Files.exists(folder) && Files.isWithin(place, folder: folder)
      guard try holdsPlace || Files.isWithin(existing, folder: place) else { continue }
      throw SystemError(
        message: """
          \(folder) is among Vigil's private files, so nothing was written. Choose a folder of its own.
          """)
    }
  }
}
