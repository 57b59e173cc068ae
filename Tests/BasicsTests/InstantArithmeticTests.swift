import Basics
import Testing

struct InstantArithmeticTests {
  private let earliest: Instant = Instant(seconds: .min)
  private let latest: Instant = Instant(seconds: .max)
  private let evening: Instant

  init() throws {
    evening = try Instant("2026-03-01T23:30:15Z")
  }

  @Test func addsSeconds() {
    #expect((evening + 3600).description == "2026-03-02T00:30:15Z")
  }

  @Test func subtractsSeconds() {
    #expect((evening - 15).description == "2026-03-01T23:30:00Z")
  }

  @Test func countsTheSecondsBetweenTwo() throws {
    #expect(try evening - Instant("2026-03-01T23:30:00Z") == 15)
  }

  @Test func clampsWhereItWouldOverflow() {
    #expect(latest + Int.max == latest)
    #expect(earliest + Int.min == earliest)
    #expect(latest - Int.min == latest)
    #expect(earliest - Int.max == earliest)
  }

  @Test func hasItsPartsInUTC() {
    let parts = evening.parts()
    #expect(parts.day.description == "2026-03-01")
    #expect(parts.hour == 23)
    #expect(parts.minute == 30)
    #expect(parts.second == 15)
  }

  @Test func hasItsPartsAtAnOffset() {
    let parts = evening.parts(offset: 3600)
    #expect(parts.day.description == "2026-03-02")
    #expect(parts.hour == 0)
  }

  @Test func noOffsetLeadsOutsideTheYears1To9999() {
    #expect(earliest.parts(offset: .min).day.year == 1)
    #expect(latest.parts(offset: .max).day.year == 9999)
  }

  @Test func isMadeFromItsParts() throws {
    let day = try Day("2026-03-02")
    #expect(Instant(day: day, hour: 0, minute: 30, second: 15, offset: 3600) == evening)
  }

  @Test(arguments: [-1, 86_400, Int.min, Int.max])
  func noTimeHasAPartOutOfRange(number: Int) throws {
    let day = try Day("2026-03-02")
    #expect(Instant(day: day, hour: number) == nil)
    #expect(Instant(day: day, minute: number) == nil)
    #expect(Instant(day: day, second: number) == nil)
  }

  @Test(arguments: [86_400, -86_400, Int.min, Int.max])
  func noOffsetIsADayOrMore(offset: Int) throws {
    #expect(try Instant(day: Day("2026-03-02"), offset: offset) == nil)
  }

  @Test func noInstantIsMadeBeyondTheLatest() throws {
    #expect(try Instant(day: Day("9999-12-31"), hour: 23) == nil)
  }
}
