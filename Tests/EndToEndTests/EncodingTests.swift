import Harness
import Testing

/// What `ctl` does with text that is not UTF-8.
struct EncodingTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func oneStrayByteRefusesAnImport() throws {
    let run = try sandbox.shell(
      #"printf '(A) Grüße\n(B) Caf\xe9\n' >todo.txt; ctl import todo.txt"#, status: 1)
    #expect(run.errors.hasPrefix("ctl: todo.txt: Line 2 is not UTF-8."))
    #expect(run.errors.contains("--encoding"))
    #expect(try sandbox.ctl("get", "/todos").json == [:])
  }

  @Test(arguments: ["windows-1251", "koi8-r", "utf-16", "utf-16be"])
  func anImportIsReadInTheEncodingThatIsNamed(name: String) throws {
    try sandbox.shell("echo '(A) Купить соль' | iconv -f utf-8 -t \(name) >todo.txt")
    try sandbox.shell("ctl import todo.txt", status: 1)
    let run = try sandbox.shell("ctl import --encoding \(name) todo.txt; ctl todo")
    #expect(run.output.contains("Купить соль"))
  }

  @Test func anUnknownEncodingIsRefused() throws {
    let run = try sandbox.shell("echo '(A) Salt' | ctl import --encoding klingon -", status: 1)
    #expect(run.errors.contains("iconv --list"))
  }

  @Test func aPipedEntryIsRefusedAndKept() throws {
    let run = try sandbox.shell(#"printf 'Caf\xe9' | ctl journal add"#, status: 1)
    #expect(run.errors.hasPrefix("ctl: Standard input: Line 1 is not UTF-8."))
    let draft = try #require(run.errors.words.last?.dropLast())
    let retry = try sandbox.shell("ctl journal add --encoding windows-1252 <\(draft)")
    #expect(retry.output.contains("Café"))
  }

  @Test func anEditedEntryIsRefusedAndKept() throws {
    let run = try sandbox.shell(
      #"printf 'Caf\xe9' >saved; EDITOR='cp saved' ctl journal add"#, status: 1)
    #expect(run.errors.contains("Your text is kept."))
    #expect(run.errors.contains("Line 1 is not UTF-8."))
  }

  @Test func aSettingThatIsNotUTF8IsRefusedAndTheOthersApply() throws {
    try sandbox.shell(
      #"""
      ctl config set fast.goal 17h
      printf '[weather]\nplace = K\xf6ln\n[fast] # f\xfcr mich\ngoal = 18h\n' >"$(ctl config path)"
      """#)
    try sandbox.restart()
    let problems = try sandbox.shell("EDITOR=true ctl config edit", status: 1).errors
    #expect(problems.contains("line 2: This line is not UTF-8."))
    #expect(problems.contains("line 3: This line is not UTF-8."))
    #expect(try sandbox.ctl("get", "/timers/fast/goal").json == 64_800)
    // Writing the file back would make the damage last.
    let change = try sandbox.shell("ctl config set fast.goal 20h", status: 1)
    #expect(change.errors.contains("Line 2 is not UTF-8."))
  }

  @Test func aMissingIconvIsNamedWithTheFileAndACure() throws {
    let run = try sandbox.shell(
      #"echo x >todo.txt; PATH=/nowhere "$(command -v ctl)" import --encoding latin1 todo.txt"#,
      status: 1)
    #expect(run.errors.hasPrefix("ctl: todo.txt: "))
    #expect(run.errors.hasSuffix("Install iconv, or save the text again as UTF-8.\n"))
  }

  @Test func aParentThatIgnoresItsChildrenDoesNoHarm() throws {
    let run = try sandbox.shell(
      #"""
      printf '(A) Caf\xe9\n' | env --ignore-signal=CHLD ctl import --encoding latin1 --json -
      """#)
    let result = try run.json
    #expect(result["added"] == 1)
  }
}
