import Testing

@testable import Core

struct ConfigurationTextTests {
  @Test(arguments: [
    ("", "[fast]\ngoal = 18h\n"),
    ("# mine\n[FAST]\n  Goal=16h   ; why\n", "# mine\n[FAST]\n  Goal= 18h   ; why\n"),
    ("[fast]\ngoal = ; none\n", "[fast]\ngoal = 18h ; none\n"),
    ("[fast]\r\ngoal = 1h\r\ngoal = 2h", "[fast]\r\ngoal = 1h\r\ngoal = 18h\r\n"),
    ("[fast]\n;goal = 16h\n# more\n", "[fast]\n;goal = 16h\ngoal = 18h\n# more\n"),
    (
      "[fast]\nwindow = 8h\n\n# looks\n[display]\n",
      "[fast]\nwindow = 8h\ngoal = 18h\n\n# looks\n[display]\n"
    ),
    ("[display]\nclock = 12", "[display]\nclock = 12\n\n[fast]\ngoal = 18h\n"),
  ])
  func settingAValueKeepsAllElse(before: String, after: String) throws {
    var text = ConfigurationText(before)
    try text.set(setting("fast.goal"), to: "18h")
    #expect(text.text == after)
  }

  @Test(arguments: ["plain", "a ; b", "#1", " padded ", "\"quoted\"", "it's # 1", "", "x=y"])
  func aValueReadsBackAsItWasGiven(value: String) throws {
    var text = ConfigurationText("[cloud]\npassword = \"old ; one\" # the comment\n")
    try text.set(setting("cloud.password"), to: value)
    #expect(try text.value(of: setting("cloud.password")) == value)
    #expect(text.text.hasSuffix(" # the comment\n"))
  }

  @Test(arguments: ["Done\n[share]", "' # \" # '"])
  func aValueThatWouldNotReadBackIsRefused(value: String) throws {
    var text = ConfigurationText("")
    let summary = try setting("notifications.summary")
    #expect(throws: Refusal.self) { try text.set(summary, to: value) }
  }

  @Test func aKeyOfAnotherSectionIsLeftAlone() throws {
    var text = ConfigurationText("[fast]\nwindow = 8h\n[reminders]\nwindow = yes ; mine\n")
    try text.unset(setting("reminders.window"))
    #expect(text.text == "[fast]\nwindow = 8h\n[reminders]\n;window = yes ; mine\n")
  }

  @Test func anExampleIsADefaultOnlyWhereItChangesNothing() throws {
    #expect(try setting("fast.goal").defaultValue == "16h")
    #expect(try setting("fast.monday").defaultValue == nil)
  }

  private func setting(_ name: String) throws -> Setting {
    try #require(Setting.all.first { $0.name == name })
  }
}
