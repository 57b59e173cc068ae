import Harness
import Testing

/// What `ctl` does with text that is not UTF-8.
struct EncodingTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  @Test func anImportSaysWhenItReadAFileAsWindows1252() throws {
    let run = try sandbox.shell(#"printf '(A) Caf\xe9\n' >todo.txt; ctl import todo.txt"#)
    #expect(run.errors == "ctl: todo.txt is not UTF-8, so it was read as Windows-1252.\n")
  }

  @Test func anImportOfUTF8SaysNothingOfItsEncoding() throws {
    #expect(try sandbox.ctl("import", "-", input: "(A) Café\n").errors == "")
  }

  @Test func aPipedEntrySaysWhenItWasReadAsWindows1252() throws {
    let run = try sandbox.shell(#"printf 'Caf\xe9' | ctl journal add"#)
    #expect(run.errors == "ctl: Standard input is not UTF-8, so it was read as Windows-1252.\n")
    #expect(run.output.contains("Café"))
  }

  @Test func anEditedEntrySaysWhenItWasReadAsWindows1252() throws {
    let run = try sandbox.shell(#"printf 'Caf\xe9' >saved; EDITOR='cp saved' ctl journal add"#)
    #expect(run.errors.contains("What the editor saved is not UTF-8"))
    #expect(run.output.contains("Café"))
  }

  @Test func aMissingIconvIsNamedWithTheFileAndACure() throws {
    let run = try sandbox.shell(
      #"printf '(A) Caf\xe9\n' >todo.txt; PATH=/nowhere "$(command -v ctl)" import todo.txt"#,
      status: 1)
    #expect(run.errors.hasPrefix("ctl: todo.txt: This is not UTF-8."))
    #expect(run.errors.hasSuffix("Install iconv, or save it again as UTF-8.\n"))
  }

  @Test func aParentThatIgnoresItsChildrenDoesNoHarm() throws {
    let run = try sandbox.shell(
      #"printf '(A) Caf\xe9\n' >todo.txt; env --ignore-signal=CHLD ctl import --json todo.txt"#)
    let result = try run.json
    #expect(result["added"] == 1)
  }
}
