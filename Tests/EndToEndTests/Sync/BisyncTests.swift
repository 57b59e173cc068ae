import Core
import Harness
import Testing

/// Two folders that the real `rclone bisync` keeps alike through a third, with its default limits.
struct BisyncTests {
  let a: Sandbox
  let b: Sandbox
  let remote: String

  init() throws {
    a = try Sandbox(config: Machines.offline)
    b = try Sandbox(config: Machines.offline)
    remote = a.root + "/remote"
    let code = try a.setUpSync(at: a.root + "/Sync")
    for machine in [a, b] {
      try machine.shell("mkdir -p Sync \(remote); rclone bisync Sync \(remote) --resync")
    }
    try b.joinSync(at: b.root + "/Sync", code: code)
    try carry()
  }

  /// Any run that aborts fails the test.
  private func carry(_ machines: Sandbox...) throws {
    for machine in machines.isEmpty ? [b, a, b] : machines {
      try machine.run(["rclone", "bisync", "Sync", remote])
    }
  }

  private func change(_ machine: Sandbox, times count: Int) throws {
    for _ in 0..<count {
      try machine.shell("ctl todo add Errand; ctl sync now")
    }
  }

  @Test func changesArriveThroughManyCompactions() throws {
    for number in 1...16 {
      try change(a, times: 1)
      try carry(a, b)
      try b.ctl("sync", "now")
      #expect(try b.todoTexts.count == number)
    }
  }

  @Test func aMachineWhoseCarrierWasOffCatchesUp() throws {
    for _ in 0..<4 {
      try change(a, times: 9)
      try carry(a)
    }
    try carry(b)
    try b.ctl("sync", "now")
    #expect(try b.todoTexts.count == 36)
  }

  @Test func aPurgeAndANewKeyGetThrough() throws {
    try change(a, times: 9)
    try carry()
    try a.shell("ctl todo rm 1; ctl send purge confirm=true; ctl sync now")
    try carry()
    try b.ctl("sync", "now")
    #expect(try b.todoTexts.count == 8)

    try change(a, times: 9)
    try carry()
    let code = try String(json: a.ctl("sync", "rekey", "--json").json["code"])
    try carry()
    #expect(try b.ctl("sync", "now", status: 1).errors.contains("moved to a new key"))
    try b.joinSync(at: b.root + "/Sync", code: code)
    try carry()
    #expect(try b.todoTexts.count == 17)
  }

  @Test func aMachineSaysWhetherTheOtherHasReadItsChanges() throws {
    func other() throws -> JSON? {
      try a.ctl("sync", "now", "--json").json["machines"].array?.first { $0["isThis"] == false }
    }
    try change(a, times: 1)
    #expect(try other()?["hasCaughtUp"] == false)

    // Files get only from B to A.
    try a.waitForNextSecond()
    try eventually {
      try change(b, times: 1)
      try a.shell("cp -n \(b.root)/Sync/*.vigil Sync || true")
      return try other()?["isMissingFiles"] == true
    }
    #expect(try a.ctl("sync").output.contains("is being heard from"))

    try carry()
    try b.ctl("sync", "now")
    try carry()
    #expect(try other()?["hasCaughtUp"] == true)
  }
}
