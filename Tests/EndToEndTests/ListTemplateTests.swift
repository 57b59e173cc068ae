import Core
import Harness
import Testing

/// With `--template`, a list is one line for each row and nothing else.
struct ListTemplateTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.shell(
      """
      ctl todo add Buy salt +shop pri:A; ctl todo add Done; ctl todo done 2
      ctl history add '2026-01-05 20:00' +17h --goal 16h --note fine
      ctl journal add --at '2026-01-06 09:00' "$(printf 'Woke early @home\\nand\\tran')"
      ctl weight 81.4 --at '2026-01-06 07:00'
      ctl timer tea 4m; ctl cancel tea
      """)
  }

  @Test(arguments: [
    ("todo", "{number} {text} {tags} {priority}|{due}", ["1 Buy salt +shop A|"]),
    ("todo --all", "{number} {status}", ["1 open", "2 completed"]),
    ("todo +nothing", "{text}", []),
    ("history", "{start}|{length}|{goal}|{note}", ["2026-01-05 20:00|17:00|16h|fine"]),
    ("journal", "{title}|{text}|{tags}", ["Woke early @home|Woke early @home and ran|@home"]),
    ("weight", "{time} {value}", ["2026-01-06 07:00 81.4 kg"]),
    ("tags", "{name} {todos}", ["home 0", "shop 1"]),
    ("timer", "{timer} {goal}", ["fast 16h", "tea 4m"]),
    ("stats --by month", "{period} {met}/{count}", ["2026-01 1/1"]),
    ("log -n 1", "{text}", ["cancelled tea"]),
    ("sync log", "{rev}", []),
  ])
  func aListIsOnlyItsRows(command: String, template: String, expected: [String]) throws {
    let output = try sandbox.shell("ctl \(command) --template '\(template)'").output
    #expect(output == expected.map { $0 + "\n" }.joined())
  }

  @Test func aListIsNotCutToAScreenful() throws {
    let entries = (1...40).map { ["action": "entry.add", "text": "Entry \($0)"] as JSON }
    try sandbox.send(["batch": .array(entries)])
    #expect(try sandbox.ctl("journal", "--template", "{number}").lines.count == 41)
  }

  @Test(arguments: [
    ("todo --template {txet}", "The nearest is \"text\""),
    ("todo --template {text} --json", "--json does not go here"),
    ("todo add Tea --template {text}", "it is for a list"),
    ("journal rm 1 --template {text}", "it is for a list"),
    ("weight 80 --template {value}", "it is for a list"),
    ("stats --template {count}", "--by"),
  ])
  func misuseIsRefused(command: String, reason: String) throws {
    #expect(try sandbox.shell("ctl " + command, status: 2).errors.contains(reason))
  }
}
