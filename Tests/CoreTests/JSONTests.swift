import Harness
import Testing

@testable import Core

struct JSONTests {
  @Test(arguments: [
    #"{"a":[1,-2.5,true,null,"x"],"":{}}"#, #""\u0000\n\"\\\u001b\u007f\u009b日本😀""#, "1e+30",
  ])
  func writesWhatItRead(text: String) throws {
    #expect(try JSON(parsing: text).description == text)
  }

  @Test(arguments: [
    "", "{", "[1,]", "01", "1.", "-", "1e999", #""\ud800""#, #""\u-000""#, "\"a\nb\"", "{a:1}",
    "nul", "1 2", #""\"#,
  ])
  func refusesWhatIsNotJSON(text: String) {
    #expect(throws: Refusal.self) { try JSON(parsing: text) }
  }

  @Test func everyScalarSurvivesAtEveryPlaceInAWord() throws {
    for scalar in (0..<0x100).compactMap(Unicode.Scalar.init) {
      for place in 0..<9 {
        let text = (String(repeating: "a", count: place) + String(scalar) + "bcdefghijk").json
        try #require(
          try JSON(parsing: text.description) == text
            && text.description.sanitized == text.description)
      }
    }
  }

  @Test func refusesBadUTF8() {
    #expect(throws: Refusal.self) { try JSON(parsing: [34, 0xC3, 34][...]) }
  }

  @Test func nestingStopsAt64() throws {
    func nested(_ depth: Int) -> String {
      String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
    }
    _ = try JSON(parsing: nested(64))
    #expect(#expect(throws: Refusal.self) { try JSON(parsing: nested(65)) }?.code == .tooLarge)
  }

  @Test func aChangeOfAccentCompositionIsAChange() {
    let (composed, decomposed): (JSON, JSON) = (["t": "caf\u{E9}"], ["t": "cafe\u{301}"])
    #expect(composed.patch(to: decomposed).count == 1)
    #expect(JSONObject([("\u{E9}", 1), ("e\u{301}", 2)]).count == 2)
  }

  @Test func pointersEscapeAndUnescape() throws {
    #expect(Pointer(steps: ["a/b", "m~n", "", "/\u{301}"]).description == "/a~1b/m~0n//~1\u{301}")
    #expect(try Pointer("/~01/\u{301}x").steps == ["~1", "\u{301}x"])
    for bad in ["a", "/~", "/~2"] { #expect(throws: Refusal.self) { try Pointer(bad) } }
  }

  @Test func aDiffAppliesToGiveTheOtherDocument() throws {
    var random = Seeded(1)
    func value(_ depth: Int) -> JSON {
      guard depth > 0, random.number(below: 4) > 0 else {
        return random.pick([.null, 1, "a", [1, 2], true])
      }
      return .object(
        JSONObject(
          (0..<random.number(below: depth == 1 ? 40 : 4)).map { _ in
            ("k/~\(random.number(below: 30))", value(depth - 1))
          }))
    }
    for _ in 0..<300 {
      let (old, new) = (value(3), value(3))
      #expect(try old.patched(with: old.patch(to: new)) == new)
    }
  }

  @Test(.enabled(if: Project.outside != nil)) func passesTheJSONPatchSuite() throws {
    let cases = try ["tests", "spec_tests"].flatMap {
      try Project.outsideJSON("json-patch/\($0).json").array ?? []
    }
    .filter { $0["disabled"] != true }
    #expect(cases.count == 108)
    for test in cases {
      let result = try? test["doc"].patched(with: test["patch"].array ?? [])
      #expect(result == test.object?["expected"], "\(test)")
      if let result {
        #expect(try test["doc"].patched(with: test["doc"].patch(to: result)) == result)
      }
    }
  }
}
