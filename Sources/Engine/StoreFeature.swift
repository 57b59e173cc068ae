/// One feature of the store, such as the timers or the to-dos.
///
/// A feature is a folder in `Core/Features/` with a type that conforms to this, and one line in
/// `Core/Features.swift`. Storage, the wire, undo, export, the cloud copy, help and the manual all
/// follow from what it declares here.
///
/// Each function here is called for every feature in turn. None may depend on the order of the
/// features: what must come later belongs in a later function.
package protocol StoreFeature: SendableMetatype {
  /// The kinds of record that it keeps.
  static var kinds: [any Record.Type] { get }
  /// How each of its actions is written on the wire.
  static var actions: [Definition] { get }
  static var queries: [Query] { get }
  /// Its keys in `config.ini`.
  static var settings: [Setting] { get }
  /// The events that it raises, by actions, by time or by effects.
  static var events: [EventDefinition] { get }
  /// The plain words for each of its actions, its events and the daemon's own actions for it.
  ///
  /// ``ChangeWords`` puts the timer or the record's number in place of `{}`.
  static var phrases: KeyValuePairs<String, String> { get }

  /// What it has to do at later times.
  static func alarms(in state: State, zone: Zone) -> [Alarm]

  /// Restores its invariants in a store that has just been loaded.
  ///
  /// A row may have been set aside as unreadable, and an earlier release may have allowed more.
  static func repair(in transaction: inout Transaction) throws

  /// Brings its records into line with new preferences.
  static func preferencesDidChange(in transaction: inout Transaction)

  /// Catches up after the machine has slept for that long.
  static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction)

  /// Keeps undo or redo from taking back edits that would override what has happened since.
  static func willRevert(_ reversion: inout Reversion, in transaction: inout Transaction)

  /// Restores its invariants after undo or redo has taken back a step's edits.
  static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction) throws

  /// Acts on what any action has done, as a part of the same change.
  static func respond(in transaction: inout Transaction) throws

  /// Updates its bookkeeping records after a wipe. The wipe itself resets all the others.
  static func didWipe(in transaction: inout Transaction)

  /// Drops what it keeps of texts and times that the user has deleted, and has servers drop theirs.
  static func didPurge(in transaction: inout Transaction)

  /// Names what the last purge has yet to erase, and what it cannot reach.
  static func describePurge(in state: State, to report: inout PurgeReport)

  /// The receipts that its present records may ask for. A purge drops all others.
  static func receiptsInUse(in state: State) -> [Receipt.Subject]

  /// Updates its bookkeeping records and its status. This comes last, when no user data changes
  /// any more.
  static func keepBooks(in transaction: inout Transaction)
}

extension StoreFeature {
  package static var kinds: [any Record.Type] { [] }
  package static var actions: [Definition] { [] }
  package static var phrases: KeyValuePairs<String, String> { [:] }
  package static var queries: [Query] { [] }
  package static var settings: [Setting] { [] }
  package static var events: [EventDefinition] { [] }

  package static func alarms(in state: State, zone: Zone) -> [Alarm] { [] }
  package static func repair(in transaction: inout Transaction) throws {}
  package static func preferencesDidChange(in transaction: inout Transaction) {}
  package static func didResume(afterSeconds secondsAsleep: Int, in transaction: inout Transaction)
  {}
  package static func willRevert(_ reversion: inout Reversion, in transaction: inout Transaction) {}
  package static func didRevert(_ reversion: inout Reversion, in transaction: inout Transaction)
    throws
  {}
  package static func respond(in transaction: inout Transaction) throws {}
  package static func didWipe(in transaction: inout Transaction) {}
  package static func didPurge(in transaction: inout Transaction) {}
  package static func describePurge(in state: State, to report: inout PurgeReport) {}
  package static func receiptsInUse(in state: State) -> [Receipt.Subject] { [] }
  package static func keepBooks(in transaction: inout Transaction) {}
}
