import Harness
import Testing

@testable import Core

struct ConfigurationTests {
  @Test func readsAFileAsPeopleWriteIt() throws {
    let text =
      "\u{FEFF}# mine\r\n[Fast] ; here\r\nGOAL = 18H ; hours\r\n[cloud]\r\nurl=https://h/a;b#c\r\npassword = \"p ;#q\" # quoted\r\nuser=#me;\r\n"
    let configuration = Configuration(try String(file: Array(text.utf8)))
    let services = configuration.services
    #expect(configuration.problems == [] && configuration.preferences.goal == 64800)
    #expect(
      [services.cloudURL, services.cloudPassword, services.cloudUser] == [
        "https://h/a;b#c", "p ;#q", "#me;",
      ])
  }

  @Test func aMistakeHasItsLineAndTheNearestKey() {
    let problems = Configuration(
      "[fast]\ngaol = 1h\ngoal = 16\n[wether]\nx=1\n[share]\nurl = me:secret@host\nsecret"
    )
    .problems
    #expect(problems.map { $0.prefix(6) } == ["line 2", "line 3", "line 4", "line 7", "line 8"])
    #expect(
      problems[0].contains("\"goal\"") && problems[2].contains("\"weather\"")
        && !problems.joined().contains("secret"))
  }

  @Test func everyLineOfTheExampleWorksWhenUsed() throws {
    let example = try Project.text("share/config.ini")
    #expect(Configuration(example) == Configuration())
    let used = Configuration(example.replacing("\n;", with: "\n"))
    #expect(used.problems == [] && used.preferences.hasCloud)
  }
}
