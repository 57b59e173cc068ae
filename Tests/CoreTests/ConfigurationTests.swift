import Harness
import Host
import Testing

@testable import Core

struct ConfigurationTests {
  let faulty = Configuration(
    """
    [fast]
    gaol = 1h
    goal = 16
    [wether]
    x=1
    [share]
    url = me:secret@host
    secret
    """)

  @Test func readsAFileAsPeopleWriteIt() throws {
    let lines = [
      "\u{FEFF}# mine", "[Fast] ; here", "GOAL = 18H ; hours", "[cloud]", "url=https://h/a;b#c",
      "password = \"p ;#q\" # quoted", "user=#me;", "",
    ]
    let file = Array(lines.joined(separator: "\r\n").utf8)
    let configuration = Configuration(try String(file: file))
    #expect(configuration.problems == [])
    #expect(configuration.preferences.timers.goal == 18 * Length.hour)
    #expect(configuration.services.cloud.url == "https://h/a;b#c")
    #expect(configuration.services.cloud.login.password == "p ;#q")
    #expect(configuration.services.cloud.login.user == "#me;")
  }

  @Test func eachMistakeHasItsLine() {
    let lines = faulty.problems.map { $0.prefix(6) }
    #expect(lines == ["line 2", "line 3", "line 4", "line 7", "line 8"])
  }

  @Test func aMistypedNameGetsTheNearestOne() {
    #expect(faulty.problems[0].contains("\"goal\""))
    #expect(faulty.problems[2].contains("\"weather\""))
  }

  @Test func noProblemRepeatsWhatMayBeASecret() {
    #expect(!faulty.problems.joined().contains("secret"))
  }

  @Test func theExampleAsItIsChangesNothing() throws {
    let example = Configuration(try Project.text("share/config.ini"))
    #expect(example == Configuration())
  }

  @Test func everyLineOfTheExampleWorksWhenUsed() throws {
    let used = Configuration(try Project.text("share/config.ini").replacing("\n;", with: "\n"))
    #expect(used.problems == [])
    #expect(used.preferences.cloud.isSetUp)
  }

  @Test func aSettingAtItsDefaultIsTheSameAsNone() {
    #expect(Configuration("[fast]\ngoal = 16h") == Configuration())
  }

  @Test func aSettingAtAnotherValueIsADifference() {
    #expect(Configuration("[fast]\ngoal = 17h") != Configuration("[fast]\ngoal = 18h"))
    #expect(Configuration("[share]\ntoken = a") != Configuration())
  }
}
