/// How a kind of user data reaches the user's other machines. A kind cannot leave this unsaid.
package enum Travel: Sendable {
  /// Each record travels under its id, and its fields merge one by one.
  case byField(SyncFields)
  /// Sync has rules of its own for this kind.
  case byOwnRules
  /// It is about this machine alone.
  case never
}

/// How the records of one kind are cut into fields that merge independently.
///
/// A member that no list here names is a field of its own, and so is any that a later release adds.
/// This is a part of the format of sync files: a group can never be changed once it is released.
package final class SyncFields: Sendable {
  /// The members that hold what the user wrote. None of that is dropped without the user's word.
  package let texts: [String]
  /// Members that only make sense together, by the name of the one field that they make.
  package let groups: [String: [String]]
  /// Lists of texts. Each element is a field, so two machines can each add one.
  package let lists: [String]
  /// The members that a tombstone keeps beside the groups, until the next purge. With them, a
  /// record that was edited elsewhere can be brought back.
  package let keptWhenDeleted: [String]

  package init(
    texts: [String], groups: [String: [String]] = [:], lists: [String] = [],
    keptWhenDeleted: [String] = []
  ) {
    self.texts = texts
    self.groups = groups
    self.lists = lists
    self.keptWhenDeleted = keptWhenDeleted
  }
}
