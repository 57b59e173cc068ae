extension Sandbox {
  /// Starts a D-Bus that allows everything and starts no service, and waits until it listens.
  package func startBus(at address: String) throws -> Child {
    let config = """
      <busconfig>
        <listen>\(address)</listen>
        <policy context="default">
          <allow send_destination="*"/>
          <allow receive_sender="*"/>
          <allow own="*"/>
        </policy>
      </busconfig>
      """
    try write(config, to: "bus.conf")
    let bus = try spawn(["dbus-daemon", "--config-file=bus.conf", "--print-address"])
    try eventually { !bus.lines.isEmpty }
    return bus
  }
}
