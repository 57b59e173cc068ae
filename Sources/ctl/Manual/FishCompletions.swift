import Core

/// Completions for fish: one `complete` rule for each command, option and argument.
enum FishCompletions {
  /// Succeeds if its arguments are the first words after the program's name.
  private static let afterFunction: String = """
    function __vigil_after
      set -l typed (commandline -opc)
      test (count $typed) -gt (count $argv); or return 1
      set -l last (math (count $argv) + 1)
      test "$typed[2..$last]" = "$argv"
    end
    """

  /// Prints the names of the timers or the tags, each after a prefix.
  private static let namesFunction: String = """
    function __vigil_names --argument-names subcommand prefix
      set -l program (string replace -r '^~' $HOME (commandline -opc)[1])
      for name in ($program $subcommand --names 2>/dev/null)
        printf '%s\\n' "$prefix$name"
      end
    end
    """

  static var script: String {
    // Files are offered only where a rule asks for them.
    var lines = [afterFunction, namesFunction, "complete -c ctl -c vigilctl -f"]
    lines.append(rule(if: condition(after: ["help"]), offering(.words(Program.commandNames))))
    for command in Program.commands {
      lines += rules(for: command)
    }
    for action in Vocabulary.vigil.actions {
      lines += rules(for: action)
    }
    return lines.joined(separator: "\n")
  }

  private static func rules(for command: any Subcommand.Type) -> [String] {
    let isAfterCommand = condition(after: command.names)
    func isAt(position: Int) -> String {
      "\(isAfterCommand); and test (count (commandline -opc)) = \(position)"
    }
    var rules = [rule(if: "__fish_use_subcommand", "-a \(command.name)", help: command.summary)]
    for option in command.options {
      rules.append(rule(if: isAfterCommand, flags(for: option), help: option.help))
    }
    if !command.completions.isEmpty {
      rules.append(rule(if: isAt(position: 2), offering(.words(command.completions))))
    }
    let operands = offering(command.operandValues)
    switch command.operandValues {
    case .nothing: break
    case .timers: rules.append(rule(if: isAt(position: 2), operands))
    case .words: rules.append(rule(if: isAt(position: 3), operands))
    case .tags, .files: rules.append(rule(if: isAfterCommand, operands))
    }
    return rules
  }

  private static func rules(for action: Definition) -> [String] {
    let isAfterAction = condition(after: action.names.map { "send \($0)" })
    return action.parameters.map { parameter in
      let values = parameter.values(in: action) ?? .words([parameter.completionPrefix])
      return rule(if: isAfterAction, offering(values), help: parameter.help)
    }
  }

  private static func condition(after beginnings: [String]) -> String {
    beginnings.map { "__vigil_after \($0)" }.joined(separator: "; or ")
  }

  /// `-r` says that the option needs a value, and `-x` also that the value is no file.
  private static func flags(for option: Option) -> String {
    let name = "-l \(option.name)" + (option.letter.map { " -s \($0)" } ?? "")
    guard option.takesValue else { return name }
    if case .files = option.values { return "\(name) -r -F" }
    return "\(name) -x \(offering(option.values))".trimmed
  }

  private static func offering(_ values: Values) -> String {
    switch values {
    case .nothing: ""
    case .words(let words): "-a '\(words.joined(separator: " "))'"
    case .timers(let prefix): "-a '(__vigil_names timer \"\(prefix)\")'"
    case .tags(let prefix): "-a '(__vigil_names tags \"\(prefix)\")'"
    case .files: "-F"
    }
  }

  private static func rule(if condition: String, _ flags: String, help: String = "") -> String {
    let rule = "complete -c ctl -c vigilctl -n '\(condition)' \(flags)"
    guard !help.isEmpty else { return rule }
    let escapedHelp = help.replacing("'", with: "\\'")
    return "\(rule) -d '\(escapedHelp)'"
  }
}
