/// The machine is in another time zone now.
///
/// This changes no record. But alarms are derived anew after every action, and a reminder for a day
/// then falls at its hour in the new zone.
package struct ZoneChange: DaemonAction {
  package init() {}

  package var command: Command { Command("zoneChanged") }

  package func reduce(in transaction: inout Transaction) {}
}
