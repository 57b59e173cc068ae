import Basics
import Testing

struct JSONTextTests {
  @Test(arguments: [
    #"{"a":[1,-2.5,true,null,"x"],"":{}}"#,
    #""\u0000\n\"\\\u001b\u007f\u009b日本😀""#,
    "1e+30",
    "999999999999999999",
    "9223372036854775807",
    "-9223372036854775808",
  ])
  func writesWhatItRead(text: String) throws {
    #expect(try JSON(parsing: text).description == text)
  }

  @Test(arguments: [
    "", "{", "[1,]", "01", "1.", "-", "1e999", #""\ud800""#, #""\ud800\u0041""#, #""\udc00""#,
    #""\u-000""#, "\"a\nb\"", "{a:1}", "nul", "1 2", #""\"#,
  ])
  func refusesWhatIsNotJSON(text: String) {
    #expect(throws: Refusal.self) { try JSON(parsing: text) }
  }

  @Test func readsASurrogatePair() throws {
    #expect(try JSON(parsing: #""\ud83d\uDE00""#) == "😀")
  }

  @Test func anIntegerThatIsTooLargeBecomesADouble() throws {
    #expect(try JSON(parsing: "9223372036854775808") == .double(0x1p63))
  }

  /// Text is scanned eight bytes at a time, so each place among those has to be tried.
  private static let scalarsAtEveryPlace: [JSON] = (UInt8.min...UInt8.max).flatMap { code in
    (0...8).map { place in
      JSON.string(String(repeating: "a", count: place) + "\(Unicode.Scalar(code))bcdefghijk")
    }
  }

  @Test func everyScalarSurvivesAtEveryPlace() throws {
    for text in Self.scalarsAtEveryPlace {
      try #require(try JSON(parsing: text.description) == text)
    }
  }

  @Test func everyScalarIsWrittenSafelyForATerminal() throws {
    for text in Self.scalarsAtEveryPlace {
      try #require(text.description.sanitized == text.description)
    }
  }

  @Test func refusesBadUTF8() {
    let unfinishedScalar: [UInt8] = [.ascii("\""), 0xC3, .ascii("\"")]
    #expect(throws: Refusal.self) { try JSON(parsing: unfinishedScalar[...]) }
  }

  @Test func takes64LevelsOfNesting() {
    #expect(throws: Never.self) { try JSON(parsing: nestedArrays(depth: 64)) }
  }

  @Test func refuses65LevelsOfNesting() throws {
    let refusal = try refusal { try JSON(parsing: nestedArrays(depth: 65)) }
    #expect(refusal.code == .tooLarge)
  }

  private func nestedArrays(depth: Int) -> String {
    String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
  }
}
