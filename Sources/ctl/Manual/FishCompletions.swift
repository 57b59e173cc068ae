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

  static var script: String {
    var lines = [afterFunction]
    for command in Program.commands {
      lines += rules(for: command)
    }
    for action in Catalog.actions {
      lines += rules(for: action)
    }
    return lines.joined(separator: "\n")
  }

  private static func rules(for command: any Subcommand.Type) -> [String] {
    let isAfterCommand = "__vigil_after \(command.name)"
    var rules = [rule(if: "__fish_use_subcommand", "-f -a \(command.name)", help: command.summary)]
    for option in command.options {
      rules.append(rule(if: isAfterCommand, flags(for: option), help: option.help))
    }
    if !command.completions.isEmpty {
      let isAtFirstOperand = "\(isAfterCommand); and test (count (commandline -opc)) = 2"
      rules.append(rule(if: isAtFirstOperand, "-f \(offering(command.completions))"))
    }
    return rules
  }

  private static func rules(for action: Definition) -> [String] {
    let isAfterAction = action.names.map { "__vigil_after send \($0)" }.joined(separator: "; or ")
    return action.parameters.map { parameter in
      let values = parameter.completions
      let words = values.isEmpty ? [parameter.completionPrefix] : values
      return rule(if: isAfterAction, "-f \(offering(words))", help: parameter.help)
    }
  }

  /// `-r` says that the option needs a value, and `-x` also that the value is no file.
  private static func flags(for option: Option) -> String {
    let name = "-l \(option.name)"
    if !option.choices.isEmpty { return "\(name) -x \(offering(option.choices))" }
    return option.takesValue ? "\(name) -r" : name
  }

  private static func offering(_ words: [String]) -> String {
    "-a '\(words.joined(separator: " "))'"
  }

  private static func rule(if condition: String, _ flags: String, help: String = "") -> String {
    let rule = "complete -c ctl -c vigilctl -n '\(condition)' \(flags)"
    guard !help.isEmpty else { return rule }
    let escapedHelp = help.replacing("'", with: "\\'")
    return "\(rule) -d '\(escapedHelp)'"
  }
}
