import Core
import Harness

/// Times `ctl status` as a whole process, beside two other programs that status bars often run.
func measureStatus() throws {
  let sandbox = try Sandbox()
  try sandbox.send(["action": "start"])
  let mpd = try startMusicPlayer(in: sandbox)
  try sandbox.run(["timew", "start", "fast", ":yes"])

  var ctlTimes: [Double] = []
  var mpcTimes: [Double] = []
  var timewTimes: [Double] = []
  for _ in 1...5 {
    let times = try sandbox.time(["ctl status", "mpc status", "timew"], runs: 200, warmups: 20)
    ctlTimes.append(times[0])
    mpcTimes.append(times[1])
    timewTimes.append(times[2])
  }
  let work = "`ctl status`, whole process"
  try compare(work, median(ctlTimes), "`mpc status`", median(mpcTimes), limit: 1.5)
  try compare(work, median(ctlTimes), "`timew`", median(timewTimes), limit: 1)
  try mpd.stop()
}

/// Starts the daemon that `mpc` talks to, on a Unix socket and without sound.
private func startMusicPlayer(in sandbox: Sandbox) throws -> Child {
  let socket = sandbox.root + "/mpd"
  let config = """
    bind_to_address "\(socket)"
    zeroconf_enabled "no"
    audio_output {
    type "null"
    name "null"
    }

    """
  try sandbox.write(config, to: "mpd.conf")
  let mpd = try sandbox.spawn(["mpd", "--no-daemon", "mpd.conf"])
  sandbox.environment["MPD_HOST"] = socket
  try eventually { try sandbox.run(["mpc", "status"]).hasExited }
  return mpd
}
