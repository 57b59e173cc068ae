/// The names of fields in sync files. They are not the members of a record's JSON: ``SyncShape``
/// says how the two correspond.
enum SyncField {
  /// A record is deleted while this has a write.
  static let deleted: String = "deleted"
  /// Its value if the record was only taken back. Otherwise that is `true`.
  static let deletedByUndo: JSON = "undone"
  /// A purge has erased a record that nobody claimed.
  static let erased: String = "erased"
  /// Each machine's ``Claim`` to a record.
  static let claim: String = "claim"
  /// The start or the end that the user gave a run in place of the one that it had.
  static let correctedStart: String = "corrected/start"
  static let correctedEnd: String = "corrected/end"
  /// The end of a finish that was taken back.
  static let withdrawnEnd: String = "withdrawnEnd"
  /// Whether a ``LateAction`` started this fast, and only late actions have changed it since.
  static let startedLate: String = "startedLate"
  /// Whether this fast has been set aside for want of an end.
  static let setAside: String = "setAside"
  /// On the tombstone of a fast that was added twice, the id of the one that stays.
  static let foldedInto: String = "foldedInto"
  /// A run's start and end. ``RunSpan`` reads it.
  static let span: String = "span"
  /// Whether the finished fast is still on the timer, and has not been put away.
  static let onTimer: String = "onTimer"
  /// All of a record whose kind the writer did not know.
  static let whole: String = "whole"
  /// The number that a record was first given. Each machine has the last word on its own.
  static let number: String = member("number")
  static let altered: String = member("altered")
  static let note: String = member("note")
  static let name: String = member("name")
  static let goal: String = member("goal")

  private static let memberPrefix: String = "."

  /// The field for one member by itself.
  static func member(_ name: String) -> String {
    memberPrefix + name
  }

  static func memberName(in field: String) -> String? {
    field.after(memberPrefix)
  }

  /// The field for one element of a list. The field that is named after the list has their order.
  static func element(_ id: String, of list: String) -> String {
    "\(list)/\(id)"
  }

  static func listAndElement(in field: String) -> (list: String, id: String)? {
    guard memberName(in: field) == nil, let (list, id) = field.halves(at: "/") else { return nil }
    return (list, id)
  }

  /// Holds a value that another copy of the record had in `field`, until the user has chosen.
  static func rival(of field: String) -> String {
    element(field, of: "rival")
  }

  static func field(rivalledBy rival: String) -> String? {
    rival.after(Self.rival(of: ""))
  }

  /// Notes that two fasts overlap, and are meant to.
  static func beside(_ run: String) -> String {
    element(run, of: "beside")
  }
}
