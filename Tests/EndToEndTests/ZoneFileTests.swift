import Core
import Harness
import Host
import Testing

/// Vigil's reader of zones, against the C library's.
struct ZoneFileTests {
  @Test(arguments: [
    "Europe/Berlin", "Europe/Dublin", "America/Nuuk", "Australia/Lord_Howe", "Africa/Casablanca",
    "Asia/Gaza", "America/Santiago", "Pacific/Apia", "Asia/Kolkata", "UTC",
    "/usr/share/zoneinfo/America/New_York", "JST-9", "<-0330>3:30", "UTC+3",
    "AAA-1BBB,M3.5.0,M10.5.0/3", "AAA-10BBB-11,J300/0,100/24",
  ])
  func offsetsAgreeWithTheCLibrary(name: String) throws {
    let zone = try #require(try Zone.described(by: name))
    // From 1970 to 2100, at every time of day, and then each half hour of 2026 and of 2044.
    let times =
      Array(stride(from: 0, to: 4_102_444_800, by: 1_000_003))
      + [1_767_225_600, 2_335_219_200].flatMap { stride(from: $0, to: $0 + 366 * 86_400, by: 1800) }
    let script = "import sys, time; print(*[time.localtime(int(t)).tm_gmtoff for t in sys.stdin])"
    let expected = try Sandbox(starts: false).run(
      ["env", "TZ=\(name)", "python3", "-c", script],
      input: times.map(String.init).joined(separator: "\n"))

    let offsets = expected.output.words.compactMap { Int($0) }
    let wrong = zip(times, offsets).filter { time, offset in
      zone.offset(Instant(seconds: time)) != offset
    }

    #expect(offsets.count == times.count)
    #expect(wrong.first?.0 == nil)
  }

  @Test func aDamagedFileNeverTraps() throws {
    let bytes = try Project.bytes("/usr/share/zoneinfo/Asia/Tokyo")
    var random = Seeded(5)
    var readable = 0
    for length in bytes.indices {
      var damaged = bytes
      damaged[length] = .random(in: 0...255, using: &random)
      for file in [damaged, Array(bytes.prefix(length))] {
        guard let zone = Zone(file: file) else { continue }
        readable += 1
        #expect(Zone.offsets.contains(zone.offset(Instant(seconds: .max))))
      }
    }
    #expect(readable > 0)
  }

  @Test(arguments: [
    "", "Europe", "../../../etc/passwd", "/etc/passwd", "/dev/zero", "Mars/Olympus",
  ])
  func whatIsNoZoneIsNone(name: String) throws {
    #expect(try Zone.described(by: name) == nil)
  }
}
