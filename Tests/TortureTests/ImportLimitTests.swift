import Harness
import Testing

/// `ctl import` reads files of up to 128 MiB, and refuses larger ones without reading them whole.
struct ImportLimitTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox.withCappedMemory()
  }

  @Test func aHugeFileIsRefused() throws {
    try sandbox.run(["truncate", "-s", "50G", "huge"])
    let errors = try dryRun("huge", status: 1).errors
    #expect(errors.contains("128 MiB"))
  }

  @Test func anEndlessFileIsRefused() throws {
    let errors = try dryRun("/dev/zero", status: 1).errors
    #expect(errors.contains("128 MiB"))
  }

  @Test func aFileJustBelowTheLimitIsRead() throws {
    // 500 fasts with a note of 262,000 bytes each come to 125 MiB.
    try sandbox.shell(
      #"""
      echo start,end,note >large
      for year in $(seq 1000 1499); do
        printf '%s-01-01 10:00Z,%s-01-02 10:00Z,%0262000d\n' $year $year 0
      done >>large
      """#)
    let output = try dryRun("large", status: 0).output
    #expect(output.contains("500 would be added"))
  }

  /// Runs `ctl` with bounded memory and time, so that a fault in it cannot take the machine down.
  private func dryRun(_ file: String, status: Int32) throws -> Child {
    try sandbox.shell("ulimit -d 2000000; timeout 100 ctl import --dry-run \(file)", status: status)
  }
}
