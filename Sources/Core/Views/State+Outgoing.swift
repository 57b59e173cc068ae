// People change the fast and close the lid. These tell the daemon when to hold that up a moment.
extension State {
  /// Whether changes are passed on to a server, which a suspend would cut off.
  package var tellsServers: Bool { hasPhoneServer || syncsWithServer }

  /// Whether something is on its way to the phone or to other machines, and has not yet failed.
  package var hasNewsOnItsWay: Bool { isPhoneBusy || isSendingChanges }
}
