import Client
import Core
import Harness
import Testing

struct MeasureCommandTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test(arguments: [
    ("weight 81.4", "weight #1: 81.4 kg, today"),
    ("weight 12st 11lb yesterday", "weight #1: 12 st 11 lb, yesterday 09:00"),
    ("weight 12 st 2025-03-11 7:30", "weight #1: 12 st 0 lb, Tue 11 Mar 2025 07:30"),
    ("weight 179 lb --at yesterday 8pm", "weight #1: 179.0 lb, yesterday 20:00"),
    ("measure water 12 fl oz", "water #1: 12 oz, today"),
    ("measure water 2000", "water #1: 2000 ml, today"),
    ("measure mood 4 yesterday", "mood #1: 4, yesterday"),
    ("measure ketones 1.2 mmol/L yesterday 8pm", "ketones #1: 1.2 mmol/L, yesterday 20:00"),
    ("measure cold -3", "cold #1: -3, today"),
  ])
  func aReadingIsAddedAsItIsTyped(words: String, said: String) throws {
    #expect(try sandbox.run(["ctl"] + words.words).output.hasPrefix("Added \(said)"))
  }

  @Test(arguments: [
    "weight 81cm", "weight 81 yesterdy", "measure mood 4 yesterdy", "measure 250ml",
    "measure pressure 120/80", "weight --note x",
  ])
  func whatIsNoReadingIsWrongUsage(words: String) throws {
    try sandbox.run(["ctl"] + words.words, status: 2)
    #expect(try sandbox.rev == 0)
  }

  @Test func aSlipIsPointedOutAndUndoTakesItBack() throws {
    #expect(try sandbox.ctl("weight", "814").output.contains("Was 81.4 kg meant?"))
    try sandbox.ctl("undo")
    #expect(try sandbox.get("/measurements") == [:])
  }

  @Test func theSettingIsTheUnitForShowingAndForABareNumber() throws {
    try sandbox.ctl("weight", "81.4", "yesterday")
    try sandbox.ctl("config", "set", "display.weight", "lb")
    #expect(try sandbox.ctl("bar", "weight", "--once").lines == ["179.5 lb"])
    #expect(try sandbox.ctl("weight", "179", "--json").json["result"]["unit"] == "lb")
    #expect(try sandbox.ctl().output.contains("Weight: 179.0 lb, today"))
  }

  @Test func lastIsTheLatestOfItsOwnKind() throws {
    try sandbox.ctl("weight", "81.4")
    try sandbox.ctl("measure", "mood", "4")
    try sandbox.ctl("weight", "rm", "2", status: 1)
    try sandbox.ctl("weight", "rm", "last")
    #expect(try sandbox.records("/measurements").map { $0["kind"] } == ["mood"])
  }

  @Test func aCorrectedClockTimeStaysOnItsDay() throws {
    try sandbox.ctl("weight", "81.4", "2025-03-03")
    let run = try sandbox.ctl("weight", "edit", "last", "--at", "7:30")
    #expect(run.lines == ["Updated weight #1: 81.4 kg, Mon 3 Mar 2025 07:30."])
  }

  @Test(arguments: [30, 80])
  func theChartFitsAndAnAbsurdReadingTakesNoRoomInIt(columns: Int) throws {
    let rows = (1...28).map { "2025-02-\($0.padded(2)),\($0 == 9 ? 814 : 80 + $0 % 3)" }
    try sandbox.ctl("import", "-", input: "date,weight (kg)\n" + rows.joined(separator: "\n"))
    sandbox.environment["COLUMNS"] = String(columns)

    let lines = try sandbox.ctl("weight", "2025-02").lines
    #expect(lines.first { $0.contains("┤") }?.trimmed.hasPrefix("82 ┤") == true)
    #expect(lines.contains { $0.contains("↑") })
    #expect(lines.filter { $0.contains("│") }.allSatisfy { $0.count <= columns })
  }

  @Test func theBarFollowsANewWeight() throws {
    let bar = try sandbox.spawn(["ctl", "bar", "weight"])
    try eventually(equals: ["no weight"]) { bar.lines }
    try sandbox.ctl("weight", "81.4")
    try eventually(equals: ["no weight", "81.4 kg"]) { bar.lines }
  }

  @Test(arguments: ["export", "export --format measurements", "weight --csv"])
  func anExportImportsIntoANewStore(command: String) throws {
    try sandbox.ctl("weight", "12st", "11lb", "--note", "after tea")
    let other = try Sandbox()
    try other.ctl("import", "-", input: sandbox.run(["ctl"] + command.words).output)
    #expect(try other.get("/measurements") == sandbox.get("/measurements"))
  }

  @Test func theSwiftClientAddsAndAsks() async throws {
    let client = Client(socket: sandbox.socket)
    let added = try await client.send(.addMeasurement("weight", value: 100, unit: "lb")).value
    #expect(try await client.measurements(of: "weight").value == [added])
    #expect(try await client.trend(of: "weight", unit: "kg").value.days.map(\.value) == [45.359237])
  }
}
