import Core
import Harness
import Testing

/// The manual pages, completions and recipes that ship with the programs.
struct DocumentationTests {
  enum Shell: String, CaseIterable {
    case bash
    case zsh
    case fish

    /// A script that prints what this shell offers at the end of `line`.
    func script(completing line: String) -> String {
      let folder = Project.root + "/share/completions"
      switch self {
      case .bash:
        return """
          source \(folder)/ctl.bash
          COMP_LINE='\(line)' COMP_POINT=\(line.count) _vigil
          echo "${COMPREPLY[@]}"
          """
      case .zsh:
        return """
          compadd() { echo $@ }
          words=(\(line))
          CURRENT=$#words
          source \(folder)/_ctl
          """
      case .fish:
        return """
          source \(folder)/ctl.fish
          complete -C '\(line)'
          """
      }
    }
  }

  @Test func generatedFilesAreCurrent() throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.run([Project.root + "/scripts/generate", Project.binaries, "new"])

    let files = try sandbox.run(["find", "new", "-type", "f", "-printf", "%P\\n"]).lines
    #expect(!files.isEmpty)
    for file in files {
      let generated = try Project.bytes("\(sandbox.root)/new/\(file)")
      let isCurrent = try Project.bytes(file) == generated
      #expect(isCurrent, "\(file) is out of date. Run make generate.")
    }
  }

  @Test func manualPagesRenderWithoutWarnings() throws {
    let man = try Sandbox(starts: false).shell(
      """
      for page in '\(Project.root)'/share/man/*; do
        MANWIDTH=80 man --warnings -l "$page"
      done
      """)
    #expect(man.errors == "")
    #expect(man.output.contains("history.update"))
    #expect(man.output.contains("password_file"))
  }

  @Test(arguments: Shell.allCases)
  func completionsKnowActionsAndTheirArguments(shell: Shell) throws {
    let sandbox = try Sandbox(starts: false)
    let completions = [
      (line: "ctl se", word: "send"),
      (line: "ctl send hist", word: "history.add"),
      (line: "ctl send begin g", word: "goal="),
      (line: "ctl bar --for w", word: "waybar"),
      (line: "ctl import --d", word: "--dry-run"),
      (line: "ctl send import m", word: "more="),
      (line: "ctl help ti", word: "timer"),
      (line: "ctl history edit l", word: "last"),
    ]
    for (line, word) in completions {
      let script = shell.script(completing: line)
      let offers = try sandbox.run([shell.rawValue, "-c", script]).output.words
      #expect(offers.contains { $0.hasPrefix(word) }, "\(line) should offer \(word).")
    }
  }

  @Test(arguments: Shell.allCases)
  func completionsOfferTimersAndTagsAndNoFiles(shell: Shell) throws {
    let sandbox = try Sandbox()
    try sandbox.write("", to: "textfile")
    try sandbox.ctl("timer", "tea", "4m")
    try sandbox.ctl("todo", "add", "Salt", "+travel")
    let completions = [
      (line: "ctl stop te", word: "tea"),
      (line: "ctl history --timer te", word: "tea"),
      (line: "ctl send pause timer=te", word: "tea"),
      (line: "ctl todo --tag t", word: "travel"),
      (line: "ctl todo add Maps +t", word: "+travel"),
      (line: "ctl journal @t", word: "@travel"),
      (line: "ctl config get fast.g", word: "fast.goal"),
    ]
    for (line, word) in completions {
      let offers = try sandbox.run([shell.rawValue, "-c", shell.script(completing: line)]).output
      #expect(offers.words.contains { $0.hasSuffix(word) }, "\(line) should offer \(word).")
      #expect(!offers.contains("textfile"))
    }
  }

  @Test(arguments: Shell.allCases)
  func aNameIsNeverRunAsItIsCompleted(shell: Shell) throws {
    let sandbox = try Sandbox()
    try sandbox.ctl("timer", "t$(touch ran)(touch ran)", "4m")

    let script = shell.script(completing: "ctl stop t")
    let offers = try sandbox.run([shell.rawValue, "-c", script]).output

    #expect(offers.contains("touch"))
    try sandbox.shell("[ ! -e ran ]")
  }

  /// The recipes for a systemd timer and a key binding run in the system tests.
  @Test func theScriptingRecipesRunAsPrinted() throws {
    let page = "docs/guides/scripting.md"
    let sandbox = try Sandbox()
    var runs: [Child] = []
    for recipe in try Project.codeBlocks("sh", in: page) {
      runs.append(try sandbox.shell(recipe))
    }
    for recipe in try Project.codeBlocks("python", in: page) {
      runs.append(try sandbox.run(["python3", "-c", recipe]))
    }

    #expect(runs.count >= 5)
    for run in runs {
      #expect(run.errors == "")
      #expect(!run.output.contains(#""ok":false"#))
    }
    let fasts = try sandbox.records("/history")
    let todos = try sandbox.records("/todos")
    #expect(fasts.count == 2)
    #expect(todos.count == 5)
  }
}
