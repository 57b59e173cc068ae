import Basics
import Testing

struct DayTests {
  @Test func daysOfAllYearsSurviveBeingWritten() throws {
    let first = try Day("0001-01-01").number
    let last = try Day("9999-12-31").number
    #expect(first == -719_162)
    #expect(last == 2_932_896)
    for number in stride(from: first, through: last, by: 997) {
      #expect(try Day(Day(number: number).description).number == number)
    }
  }

  @Test func mostCenturiesHaveNoLeapDay() {
    #expect(Day(year: 2100, month: 2, day: 29) == nil)
  }

  @Test func everyFourthCenturyHasALeapDay() throws {
    let leapDay = try #require(Day(year: 2000, month: 2, day: 29))
    #expect(leapDay.weekdayName == "Tue")
  }
}
