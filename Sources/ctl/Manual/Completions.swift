import Core

/// Shell completions. Each shell gets the same table of words, keyed by what has been typed.
enum Completions {
  static var bash: String {
    """
    # shellcheck shell=bash
    \(lookup)

    _vigil() {
      local line=${COMP_LINE:0:COMP_POINT} words current candidates
      read -ra words <<<"$line"
      [[ $line == *' ' ]] && words+=('')
      current=${words[-1]}
      candidates=$(_vigil_words "$((${#words[@]} - 1))" "${words[1]}" "${words[2]-}" "${words[-2]}" "$current")
      mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$current")
      # Bash takes what follows = for a word of its own.
      [[ $current == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
      [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
      return 0
    }
    complete -o default -F _vigil ctl vigilctl
    """
  }

  static var zsh: String {
    """
    #compdef ctl vigilctl
    \(lookup)

    local -a candidates
    candidates=($(_vigil_words $((CURRENT - 1)) "$words[2]" "$words[3]" "$words[CURRENT-1]" "$words[CURRENT]"))
    (( $#candidates )) || { _files; return }
    compadd -S '' -- ${(M)candidates:#*=}
    compadd -- ${candidates:#*=}
    """
  }

  static var fish: String {
    func rule(_ condition: String, _ rest: String, _ help: String = "") -> String {
      "complete -c ctl -c vigilctl -n '\(condition)' \(rest)"
        + (help.isEmpty ? "" : " -d '\(help.replacing("'", with: "\\'"))'")
    }
    var lines = [
      "function __vigil_after", "  set -l typed (commandline -opc)",
      "  test (count $typed) -gt (count $argv); or return 1",
      "  set -l last (math (count $argv) + 1)", "  test \"$typed[2..$last]\" = \"$argv\"", "end",
    ]
    for command in Program.commands {
      lines.append(rule("__fish_use_subcommand", "-f -a \(command.name)", command.summary))
      lines += command.options.map { option in
        rule(
          "__vigil_after \(command.name)",
          "-l \(option.name)"
            + (option.choices.isEmpty
              ? option.value == nil ? "" : " -r"
              : " -x -a '\(option.choices.joined(separator: " "))'"),
          option.help)
      }
      guard !command.choices().isEmpty else { continue }
      lines.append(
        rule(
          "__vigil_after \(command.name); and test (count (commandline -opc)) = 2",
          "-f -a '\(command.choices().joined(separator: " "))'"))
    }
    for action in Catalog.actions {
      let condition = action.names.map { "__vigil_after send \($0)" }.joined(separator: "; or ")
      lines += action.parameters.map {
        rule(
          condition,
          "-f -a '\(($0.values.isEmpty ? [$0.name + "="] : $0.values).joined(separator: " "))'",
          $0.help)
      }
    }
    return lines.joined(separator: "\n")
  }

  /// A function in the language that bash and zsh share.
  private static var lookup: String {
    func branch(_ pattern: String, _ words: [String]) -> String {
      "    \(pattern)) echo '\(words.joined(separator: " "))' ;;"
    }
    var branches = [branch("1:*", Program.commands.map(\.name) + ["--help", "--version"])]
    for command in Program.commands {
      branches += command.options.filter { $0.value != nil }.map {
        branch("*:\(command.name):*:--\($0.name):*", $0.choices)
      }
      branches.append(
        branch("*:\(command.name):*:*:-*", command.options.map { "--" + $0.name } + ["--help"]))
      if !command.choices().isEmpty {
        branches.append(branch("2:\(command.name):*", command.choices()))
      }
    }
    for action in Catalog.actions where !action.parameters.isEmpty {
      func pattern(_ tail: String) -> String {
        action.names.map { "*:send:\($0):\(tail)" }.joined(separator: " | ")
      }
      let values = action.parameters.flatMap(\.values)
      if !values.isEmpty { branches.append(branch(pattern("*:*=*"), values)) }
      branches.append(branch(pattern("*"), action.parameters.map { $0.name + "=" }))
    }
    return """
      # Takes the position of the word being typed, the command, its first operand, the word before and the word itself.
      _vigil_words() {
        case "$1:$2:$3:${4//[=:]/}:$5" in
      \(branches.joined(separator: "\n"))
        esac
      }
      """
  }
}

extension Declaration {
  /// Whole `name=value` words worth offering.
  fileprivate var values: [String] {
    let values: [String] =
      switch kind {
      case .choice(let choices): choices
      case .flag: ["true", "false"]
      case .duration: Length.presets.map(\.key)
      default: []
      }
    return values.map { "\(name)=\($0)" }
  }
}
