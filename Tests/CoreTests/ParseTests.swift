import Harness
import Testing

@testable import Core

/// The `parse` query, on Monday 2 March 2026 at 07:00 in Berlin.
struct ParseTests {
  let bench: Bench

  init() throws {
    bench = try Bench()
  }

  private func parse(_ grammar: String, _ text: String, _ more: JSON = [:]) throws -> JSON {
    let arguments = more.with("as", grammar.json).with("text", text.json)
    return try bench.query(Command("parse", arguments: arguments.object ?? JSONObject()))
  }

  @Test(arguments: [
    (
      "todo", "Buy salt +shop due:fri",
      #"{"action":"todo.add","text":"Buy salt","tags":["shop"],"due":"2026-03-06"}"#,
      #"Add a to-do: "Buy salt", tagged "shop", due Fri 6 Mar 2026."#
    ),
    (
      "entry", "yesterday: Slept @well",
      #"{"action":"entry.add","text":"Slept @well","at":"2026-03-01T09:00:00+01:00","findTags":true}"#,
      #"Add an entry: "Slept @well", yesterday 09:00. Its words tag it "well"."#
    ),
    (
      "start", "18:6  yesterday 8pm",
      #"{"action":"start","goal":"18:6","keep":false,"at":"2026-03-01T20:00:00+01:00"}"#,
      "Start the fast: goal 18h, yesterday 20:00."
    ),
    ("finish", "", #"{"action":"finish"}"#, "Finish the fast."),
    ("timer", "tea 4m", #"{"action":"start","timer":"tea","goal":"4m"}"#, "Start tea: goal 4m."),
    (
      "measurement", "water 250",
      #"{"action":"measurement.add","kind":"water","value":250,"unit":"ml"}"#, "Add water 250 ml."
    ),
    (
      "measurement", "81,4 kg 6:30",
      #"{"action":"measurement.add","kind":"weight","value":81.4,"unit":"kg","at":"2026-03-02T06:30:00+01:00"}"#,
      "Add weight 81.4 kg: today 06:30."
    ),
    (
      "history", "20:00 to 06:00",
      #"{"action":"history.add","start":"2026-03-01T20:00:00+01:00","end":"2026-03-02T06:00:00+01:00"}"#,
      "Add to the history: start yesterday 20:00, end today 06:00."
    ),
  ])
  func wordsBecomeAnActionAndASummary(
    grammar: String, text: String, action: String, summary: String
  ) throws {
    let parsed = try parse(grammar, text)
    #expect(try parsed["action"] == JSON(parsing: action))
    #expect(parsed["summary"].string == summary)
    #expect(bench.state.rev == 0)
  }

  @Test(arguments: [
    ("timer", "tea 4m"), ("action", "start"), ("action", "begin"), ("action", "stop"),
    ("action", "entry.add"),
  ])
  func whatBeginsNowKeepsTheTimeAtWhichItWasTyped(grammar: String, text: String) throws {
    let time: JSON = "2026-03-01T12:00:00-08:00"
    #expect(try parse(grammar, text, ["at": time])["action"]["at"] == time)
  }

  @Test(arguments: [("timer", "egg blah"), ("goal", "blah")])
  func anActionThatCouldNeverBeSentIsRefused(grammar: String, text: String) throws {
    let refusal = try #require(throws: Refusal.self) { try parse(grammar, text) }
    #expect(refusal.message.contains("blah"))
  }

  @Test func aFieldMayBeAFlag() throws {
    let parsed = try parse("timer", "egg 5m", ["fields": ["overrun": true]])
    #expect(parsed["summary"] == "Start egg: goal 5m, with overrun.")
  }

  @Test func aCorrectionsBareNumberIsInTheUnitThatIsShown() throws {
    try bench.send("measurement.add", ["kind": "weight", "value": 13, "unit": "st"])
    #expect(try parse("measurement", "81.2", ["id": 1])["action"]["unit"] == "kg")
  }

  @Test func anExampleIsNoActionToSend() throws {
    let refusal = try #require(throws: Refusal.self) { try parse("timer", "4m") }
    #expect(refusal.hints.map(\.request) == [["query": "parse", "as": "timer", "text": "tea 4m"]])
  }

  @Test func wordsAreReadAtTheTimeAndPlaceOfTyping() throws {
    // New York's clocks go forward on 8 March, so an offset alone would be an hour out.
    let place: JSON = ["at": "2026-03-07T03:00:00Z", "zone": "America/New_York"]
    #expect(try parse("todo", "A due:tomorrow", place)["action"]["due"] == "2026-03-07")
    #expect(
      try parse("todo", "A due:monday 17:00", place)["action"]["due"] == "2026-03-09T17:00:00-04:00"
    )
  }

  @Test(arguments: [("start", ""), ("finish", ""), ("entry", "Hello"), ("measurement", "mood 4")])
  func wordsWithoutATimeHappenWhenTheyWereTyped(grammar: String, text: String) throws {
    let time: JSON = "2026-03-01T22:00:00+09:00"
    #expect(try parse(grammar, text, ["at": time])["action"]["at"] == time)
  }

  @Test func aTimeThatCountsFromARunIsTiedToThatRun() throws {
    let run = try bench.send("start", ["at": bench.typed("yesterday 12:00")])["run"]
    let action = try parse("finish", "+16h")["action"]
    #expect(action == ["action": "finish", "at": "2026-03-02T04:00:00+01:00", "run": run])
  }

  @Test func anEditOfSeveralToDosIsABatchThatNamesOnlyTheChanges() throws {
    let ids = try ["A", "B"].map {
      try bench.send("todo.add", ["text": $0.json, "tags": ["old"]])["id"]
    }
    let edits = ids.map { id -> JSON in
      ["action": "todo.update", "id": id, "addTags": ["new"], "removeTags": ["old"]]
    }
    #expect(try parse("todo", "+new -old", ["id": [1, 2]])["action"] == ["batch": .array(edits)])
  }

  @Test func aFilterBecomesAQuery() throws {
    let query = try parse("filter", "overdue +work due:none")["query"]
    #expect(
      query == [
        "query": "todos", "tags": ["work"], "hasDue": false, "overdue": true, "filter": "active",
      ])
  }

  @Test func eachHintOfAmbiguousWordsCanBeRead() throws {
    let refusal = try #require(throws: Refusal.self) { try parse("start", "14:10") }
    let actions = try refusal.hints.map { hint in
      try parse("start", "", hint.request.with("query", nil))["action"]
    }
    #expect(refusal.isUsage)
    #expect(actions.map { $0["at"] } == ["2026-03-01T14:10:00+01:00", .null])
    #expect(actions.map { $0["goal"] } == [.null, "14:10"])
  }

  @Test(arguments: Grammar.allCases)
  func noWordsTrap(grammar: Grammar) throws {
    let words = [
      "", "-", "+", "to", "due:", "due:fri", "t:", "14:10", "+16h", "-30m", "9999-12-31", "23:59",
      "0001-01-01",
      "1e400", "kg", "12st", "tea", "start", "end", "yesterday:", "@", "9999999999999d", "ago", "é",
    ]
    try bench.send("start")
    var random = Seeded(3)
    for _ in 0..<300 {
      let text = (0..<Int.random(in: 0...4, using: &random)).compactMap { _ in
        words.randomElement(using: &random)
      }
      let time =
        ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", nil].randomElement(using: &random) ?? nil
      do {
        #expect(
          try parse(grammar.rawValue, text.joined(separator: " "), ["at": time.json])["summary"]
            != "")
      } catch let refusal as Refusal {
        #expect(!refusal.message.isEmpty)
      }
    }
  }
}
