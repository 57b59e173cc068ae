import Core
import Host
import Posix

/// What the words after `ctl sync` ask for.
enum SyncIntent: Equatable {
  case show
  case setUp(target: String)
  case join(target: String)
  case runRound
  case listConflicts
  case keep(id: String, version: String)
  /// Keeps an unfinished fast, with a typed time as its end.
  case finish(id: String, end: String)
  case listMerges
  case undoMerge(rev: Int?)
  case showCode
  case rekey
  case leave

  private enum Verb: String, CaseIterable {
    case setup
    case join
    case now
    case conflicts
    case keep
    case log
    case undo
    case code
    case rekey
    case leave
  }

  static var verbs: [String] { Verb.allCases.map(\.rawValue) }

  init(_ words: [String]) throws {
    guard let first = words.first, words != ["status"] else {
      self = .show
      return
    }
    switch (Verb(rawValue: first), words.count) {
    case (.setup, 2): self = .setUp(target: try Self.target(words[1]))
    case (.join, 2): self = .join(target: try Self.target(words[1]))
    case (.join, 3):
      throw UsageError("join takes only the target. It then asks for the code, which is a secret.")
    case (.setup, _), (.join, _):
      throw UsageError(
        "\(first) takes a folder or a WebDAV address, as in \"ctl sync \(first) ~/Sync/vigil\".")
    case (.keep, 4...) where words[2] == "until":
      self = .finish(id: words[1], end: words[3...].joined(separator: " "))
    case (.keep, 3) where words[2] != "until": self = .keep(id: words[1], version: words[2])
    case (.keep, _):
      throw UsageError(
        "keep takes a conflict's id and a version, as \"ctl sync conflicts\" shows them.")
    case (.undo, 1): self = .undoMerge(rev: nil)
    case (.undo, _):
      guard words.count == 2, let rev = Int(words[1]), rev > 0 else {
        throw UsageError("undo takes a merge's revision from \"ctl sync log\", or nothing.")
      }
      self = .undoMerge(rev: rev)
    case (.log, 1): self = .listMerges
    case (.now, 1): self = .runRound
    case (.conflicts, 1): self = .listConflicts
    case (.code, 1): self = .showCode
    case (.rekey, 1): self = .rekey
    case (.leave, 1): self = .leave
    case (.some, _): throw UsageError("sync \(first) takes nothing more.")
    case (nil, _): throw UsageError("sync takes \(Self.verbs.listed("or")).")
    }
  }

  /// The daemon has another working folder, so it is given a folder's whole path.
  private static func target(_ typed: String) throws -> String {
    guard !typed.isEmpty else { throw UsageError("No folder or WebDAV address was given.") }
    if typed.hasPrefix("/") || typed.halves(at: ":")?.after.hasPrefix("//") ?? false {
      return typed
    }
    if let inHome = typed.after("~/") { return Places.home + "/" + inHome }
    if Files.exists(typed) { return try Files.realPath(typed) }

    // Such a word would otherwise become a new folder here, which nothing carries anywhere.
    let firstPart = typed.halves(at: "/")?.before ?? typed
    guard Files.exists(firstPart) || !firstPart.contains(where: ".:".contains) else {
      throw UsageError(
        """
        Begin a WebDAV address with https://, or a new folder here with ./ if that is meant. \
        An rclone or ssh remote has to be mounted as a folder first.
        """)
    }
    return try Files.realPath(".") + "/" + (typed.after("./") ?? typed)
  }
}
