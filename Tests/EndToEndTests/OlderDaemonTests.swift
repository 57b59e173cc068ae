import Core
import Harness
import Testing

/// A new `ctl` beside the daemon of an earlier release, as it is between an upgrade and a restart.
struct OlderDaemonTests {
  @Test(arguments: [("1.0.0", true), (nil, false)])
  func aRefusalNamesTheCureIfTheDaemonIsOlder(version: String?, namesCure: Bool) throws {
    let sandbox = try Sandbox(starts: false)
    let own = try #require(sandbox.ctl("--version").output.words.last)
    try sandbox.write(
      """
      #!/bin/sh
      read -r request
      case $request in
      *'"version"'*) echo '{"ok":true,"rev":0,"value":{"version":"\(version ?? own)"}}' ;;
      *) echo '{"ok":false,"error":{"code":"bad_request","message":"There is no such query."}}' ;;
      esac
      """, to: "daemon")
    sandbox.environment["VIGIL_SOCKET"] = sandbox.root + "/old"
    let daemon = try sandbox.spawn(["socat", "UNIX-LISTEN:old,fork", "EXEC:./daemon"])
    defer { withExtendedLifetime(daemon) {} }
    try eventually { try sandbox.spawn(["ctl", "status"]).wait() == 1 }

    let errors = try sandbox.ctl("status", status: 1).errors

    #expect(errors.contains("There is no such query."))
    #expect(errors.contains("restart vigil.service") == namesCure)
  }
}
