import Core

/// Completions for bash and zsh.
///
/// Both get the same function, `_vigil_words`, in the language that they share. It is one `case`
/// over "position:command:operand:previous word:current word", where the first match wins.
enum BourneCompletions {
  static var bash: String {
    """
    # shellcheck shell=bash
    \(lookupFunction)

    _vigil() {
      local line=${COMP_LINE:0:COMP_POINT} words current candidates
      read -ra words <<<"$line"
      [[ $line == *' ' ]] && words+=('')
      current=${words[-1]}
      candidates=$(_vigil_words "$((${#words[@]} - 1))" \
    "${words[1]}" "${words[2]-}" "${words[-2]}" "$current")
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
    \(lookupFunction)

    local -a candidates
    candidates=($(_vigil_words $((CURRENT - 1)) \
    "$words[2]" "$words[3]" "$words[CURRENT-1]" "$words[CURRENT]"))
    (( $#candidates )) || { _files; return }
    compadd -S '' -- ${(M)candidates:#*=}
    compadd -- ${candidates:#*=}
    """
  }

  private static var lookupFunction: String {
    var branches = [branch("1:*", offering: Program.commandNames + ["--help", "--version"])]
    for command in Program.commands {
      branches += Self.branches(for: command)
    }
    for action in Catalog.actions {
      branches += Self.branches(for: action)
    }
    return """
      # Prints what may come in place of the word being typed.
      _vigil_words() {
        local position=$1 subcommand=$2 first_operand=$3 word_before=$4 word=$5
        case "$position:$subcommand:$first_operand:${word_before//[=:]/}:$word" in
      \(branches.joined(separator: "\n"))
        esac
      }
      """
  }

  /// An option's value, then the options, then the first operand.
  private static func branches(for command: any Subcommand.Type) -> [String] {
    var branches: [String] = []
    for option in command.options where option.takesValue {
      branches.append(branch("*:\(command.name):*:\(option.spelling):*", offering: option.choices))
    }
    let spellings = command.options.map(\.spelling) + ["--help"]
    branches.append(branch("*:\(command.name):*:*:-*", offering: spellings))
    if !command.completions.isEmpty {
      branches.append(branch("2:\(command.name):*", offering: command.completions))
    }
    return branches
  }

  /// An argument's value once there is an `=`, and before that the arguments' names.
  private static func branches(for action: Definition) -> [String] {
    func pattern(endingIn tail: String) -> String {
      action.names.map { name in "*:send:\(name):\(tail)" }.joined(separator: " | ")
    }
    var branches: [String] = []
    let values = action.parameters.flatMap(\.completions)
    if !values.isEmpty {
      branches.append(branch(pattern(endingIn: "*:*=*"), offering: values))
    }
    let names = action.parameters.map(\.completionPrefix)
    if !names.isEmpty {
      branches.append(branch(pattern(endingIn: "*"), offering: names))
    }
    return branches
  }

  private static func branch(_ pattern: String, offering words: [String]) -> String {
    "    \(pattern)) echo '\(words.joined(separator: " "))' ;;"
  }
}
