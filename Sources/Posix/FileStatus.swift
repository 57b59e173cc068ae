internal import Glibc

/// What the file system knows about a file.
package struct FileStatus: Sendable {
  package enum Kind: Sendable {
    case file
    case folder
    /// A symbolic link, which only a look that follows none can find.
    case link
    case socket
    case other
  }

  /// Tells a file from any other, under whatever name.
  package struct Identity: Sendable, Equatable {
    fileprivate let device: dev_t
    fileprivate let inode: ino_t
  }

  package let kind: Kind
  package let identity: Identity
  /// In bytes.
  package let size: Int
  package let modified: SystemClock.Reading
  private let owner: uid_t
  package let group: Int
  let mode: mode_t

  init(_ status: stat) {
    switch status.st_mode & S_IFMT {
    case S_IFREG: kind = .file
    case S_IFDIR: kind = .folder
    case S_IFLNK: kind = .link
    case S_IFSOCK: kind = .socket
    default: kind = .other
    }
    identity = Identity(device: status.st_dev, inode: status.st_ino)
    size = status.st_size
    modified = SystemClock.Reading(status.st_mtim)
    owner = status.st_uid
    group = Int(status.st_gid)
    mode = status.st_mode
  }

  /// Whether it belongs to the user that this process runs as.
  package var isOwn: Bool { owner == getuid() }

  package var isRoots: Bool { owner == 0 }
  package var isWritableByGroup: Bool { mode & S_IWGRP != 0 }
  package var isWritableByAnyone: Bool { mode & S_IWOTH != 0 }

  /// Whether it is a folder like /tmp, in which only an entry's owner can replace it.
  package var isStickyFolder: Bool { kind == .folder && mode & S_ISVTX != 0 }

  /// Whether it is a plain file, and no pipe or device.
  package var isRegular: Bool { mode & S_IFMT == S_IFREG }

  /// Whether only its owner may do anything with it.
  package var isPrivate: Bool { mode & Permissions.ofOthers == 0 }
}

/// The permission bits that are used here.
enum Permissions {
  static let ofOwner: mode_t = 0o700
  /// The group's, and everyone else's.
  static let ofOthers: mode_t = 0o077
  static let ofAll: mode_t = ofOwner | ofOthers
  static let privateFile: mode_t = 0o600
}
