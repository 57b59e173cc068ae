import Core
import Harness

/// Times `ctl status` and `ctl` as whole processes, beside two programs that bars often run.
func measureStatus() throws {
  let sandbox = try Sandbox()
  let earlier = try Sandbox.release2()
  for home in [sandbox, earlier] {
    try Workload.fill(home, fasts: 3650, todos: 100, entries: 0)
    try home.send(["action": "start"])
  }
  let mpd = try startMusicPlayer(in: sandbox)
  try sandbox.run(["timew", "start", "fast", ":yes"])

  let commands = ["ctl status", "ctl", "mpc status", "timew"]

  var statusTimes: [Double] = []
  var todayTimes: [Double] = []
  var mpcTimes: [Double] = []
  var timewTimes: [Double] = []
  var release2Times: [Double] = []
  for _ in 1...5 {
    let times = try sandbox.time(commands, runs: 200, warmups: 20)
    statusTimes.append(times[0])
    todayTimes.append(times[1])
    mpcTimes.append(times[2])
    timewTimes.append(times[3])
    release2Times += try earlier.time(["ctl status"], runs: 200, warmups: 20)
  }
  let status = "`ctl status`, whole process"
  try compare(status, median(statusTimes), "`mpc status`", median(mpcTimes), limit: 1.5)
  try compare(status, median(statusTimes), "`timew`", median(timewTimes), limit: 1)
  try compare(status, median(statusTimes), release2: median(release2Times))
  let today = "`ctl`, whole process"
  try compare(today, median(todayTimes), "`mpc status`", median(mpcTimes), limit: 2)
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
