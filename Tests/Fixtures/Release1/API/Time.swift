import Core

func checkTime() throws {
  try checkInstants()
  try checkDays()
}

private func checkInstants() throws {
  let instant: Core.Instant = try Core.Instant("2026-03-01T20:00:00+01:00" as String)
  check(instant, \.seconds, is: 1_772_391_600 as Int)
  check(instant, \.description, is: "2026-03-01T19:00:00Z" as String)
  check(instant, is: Instant(seconds: 1_772_391_600 as Int))
  check(Instant(seconds: 0) < instant)
  check(Set([instant, instant]).count, is: 1)

  check(Instant(seconds: .max).description.hasPrefix("9999-"))
  checkThrows(Refusal.self) { try Instant("not a time") }
}

private func checkDays() throws {
  let day: Core.Day = try Core.Day("2024-02-29" as String)
  check(day, \.description, is: "2024-02-29" as String)
  check(Set([day, day]).count, is: 1)

  guard let next: Day = Day(year: 2024 as Int, month: 3 as Int, day: 1 as Int) else {
    fail("The first of March exists.")
  }
  check(day < next)

  check(Day(year: 2024, month: 2, day: 29), is: day)
  check(Day(year: 2023, month: 2, day: 29), is: nil)
  checkThrows(Refusal.self) { try Day("2023-02-29") }
}
