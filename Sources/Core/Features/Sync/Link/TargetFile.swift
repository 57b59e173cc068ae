/// A file in the target, as it was listed, and what reading it found.
package struct TargetFile: Fielded {
  /// Why a file was refused.
  package enum Fault: String, Coded, CaseIterable, Error {
    case altered
    case otherKey
    case newerFormat
    case tooLarge

    /// Follows the file's name in a sentence.
    package var phrase: String {
      switch self {
      case .altered: "is damaged or was altered"
      case .otherKey: "is under another key"
      case .newerFormat: "is from a newer Vigil, so upgrade this one"
      case .tooLarge: "is larger than \(Limit.syncFile.asSize)"
      }
    }
  }

  package static let blank: TargetFile = TargetFile(name: "")
  package static let fields: [Field<TargetFile>] = [
    Field("name", \.name),
    Field("size", \.size, sparse: true),
    Field("modified", \.modified, sparse: true),
    Field("fault", \.fault, sparse: true),
    Field("goneSince", \.goneSince, sparse: true),
  ]

  package private(set) var name: String
  /// In bytes, if the target says.
  package private(set) var size: Int?
  /// In milliseconds. Only a local folder's is used.
  private var modified: Int?
  package var fault: Fault?
  /// An altered file is remembered for a while after it has gone, so that the user hears of it.
  package var goneSince: Instant?

  package init(name: String, size: Int? = nil, modified: Int? = nil) {
    self.name = name
    self.size = size
    self.modified = modified
  }

  /// Whether a listing gives no reason to read it again.
  package func isUnchanged(in listed: TargetFile) -> Bool {
    modified == listed.modified && (listed.size == nil || size == listed.size)
  }
}
