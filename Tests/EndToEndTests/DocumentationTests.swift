import Core
import Harness
import Testing

struct DocumentationTests {
  @Test func generatedFilesAreCurrent() throws {
    let script =
      "'\(Project.root)/scripts/generate' '\(Project.binaries)' new; cd new; find . -type f | while read -r file; do cmp -s $file '\(Project.root)'/$file || echo $file; done"
    #expect(try Sandbox(starts: false).shell(script).output == "", "Run make generate.")
  }

  @Test func manualPagesRenderWithoutWarnings() throws {
    let page = try Sandbox(starts: false).shell(
      "for page in '\(Project.root)'/share/man/*; do MANWIDTH=80 man --warnings -l \"$page\"; done")
    #expect(
      page.errors == "" && page.output.contains("history.update")
        && page.output.contains("password_file"))
  }

  @Test func completionsKnowActionsAndTheirArguments() throws {
    let (sandbox, folder) = (try Sandbox(starts: false), Project.root + "/share/completions")
    for (line, word) in [
      ("ctl se", "send"), ("ctl send hist", "history.add"), ("ctl send begin g", "goal="),
      ("ctl bar --for w", "waybar"), ("ctl import --d", "--dry-run"),
    ] {
      let bash =
        "source \(folder)/ctl.bash; COMP_LINE='\(line)' COMP_POINT=\(line.count) _vigil; echo \"${COMPREPLY[@]}\""
      let zsh = "compadd() { echo $@ }; words=(\(line)); CURRENT=$#words; source \(folder)/_ctl"
      let fish = "source \(folder)/ctl.fish; complete -C '\(line)'"
      for shell in [["bash", "-c", bash], ["zsh", "-c", zsh], ["fish", "-c", fish]] {
        #expect(try sandbox.run(shell).output.words.contains { $0.hasPrefix(word) }, "\(shell)")
      }
    }
  }

  /// The systemd timer and the key binding run in the system tests.
  @Test func theScriptingRecipesRunAsPrinted() throws {
    let (sandbox, page) = (try Sandbox(), "docs/scripting.md")
    let recipes =
      try Project.codeBlocks("sh", in: page).map { try sandbox.shell($0) }
      + Project.codeBlocks("python", in: page).map { try sandbox.run(["python3", "-c", $0]) }
    #expect(
      recipes.count >= 5
        && recipes.allSatisfy { $0.errors == "" && !$0.output.contains("\"ok\":false") })
    #expect(
      try sandbox.get("/history").object?.count == 2 && sandbox.get("/todos").object?.count == 4)
  }
}
