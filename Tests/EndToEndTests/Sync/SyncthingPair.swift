import Core
import Harness

/// Two real Syncthing instances that keep a folder alike in two sandboxes.
///
/// They listen on loopback and know only each other. Discovery, relays, NAT traversal, upgrades,
/// reporting and the web interface are off.
struct SyncthingPair {
  private struct Instance {
    let sandbox: Sandbox
    let id: String
    let address: String

    init(_ sandbox: Sandbox) throws {
      self.sandbox = sandbox
      address = "tcp://127.0.0.1:\(try WebServer.freePort())"
      try sandbox.run([
        "syncthing", "generate", "--home=syncthing", "--no-default-folder", "--skip-port-probing",
      ])
      id = try sandbox.run(["syncthing", "serve", "--home=syncthing", "--device-id"]).output.trimmed
    }
  }

  private let processes: [Child]

  init(_ first: Sandbox, _ second: Sandbox, sharing folder: String) throws {
    let instances = [try Instance(first), try Instance(second)]
    processes = try instances.map { instance in
      let sandbox = instance.sandbox
      try sandbox.run(["mkdir", "-p", folder + "/.stfolder"])
      let config = Self.config(for: instance, among: instances, path: sandbox.root + "/" + folder)
      try sandbox.write(config, to: "syncthing/config.xml")
      let process = try sandbox.spawn([
        "syncthing", "serve", "--home=syncthing", "--no-browser", "--no-restart", "--no-upgrade",
      ])
      // The second then finds the first at its first try.
      try eventually(contains: "TCP listener") { process.output }
      return process
    }
  }

  private static func config(for own: Instance, among all: [Instance], path: String) -> String {
    let devices = all.map { "<device id=\"\($0.id)\"><address>\($0.address)</address></device>" }
    return """
      <configuration version="36">
        <folder id="vigil" path="\(path)" rescanIntervalS="1" fsWatcherEnabled="false">
          \(all.map { "<device id=\"\($0.id)\"/>" }.joined())
          <minDiskFree unit="%">0</minDiskFree>
        </folder>
        \(devices.joined())
        <gui enabled="false"/>
        <options>
          <listenAddress>\(own.address)</listenAddress>
          <globalAnnounceEnabled>false</globalAnnounceEnabled>
          <localAnnounceEnabled>false</localAnnounceEnabled>
          <relaysEnabled>false</relaysEnabled>
          <natEnabled>false</natEnabled>
          <stunKeepaliveStartS>0</stunKeepaliveStartS>
          <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
          <urAccepted>-1</urAccepted>
          <crashReportingEnabled>false</crashReportingEnabled>
          <startBrowser>false</startBrowser>
          <reconnectionIntervalS>5</reconnectionIntervalS>
          <setLowPriority>false</setLowPriority>
          <minHomeDiskFree unit="%">0</minHomeDiskFree>
        </options>
      </configuration>
      """
  }
}
