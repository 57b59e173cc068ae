import Core

/// Completions for bash and zsh.
///
/// Both get the same function, `_vigil_words`, in the language that they share. It is one `case`
/// over "position:command:operand:previous word:current word", where the first match wins. Names
/// come from the store, so the shells take them as lines and never expand them.
enum BourneCompletions {
  static var bash: String {
    """
    # shellcheck shell=bash
    \(lookupFunction)

    _vigil() {
      local line=${COMP_LINE:0:COMP_POINT} words current candidates candidate
      read -ra words <<<"$line"
      [[ $line == *' ' ]] && words+=('')
      current=${words[-1]}
      COMPREPLY=()
      if ! candidates=$(_vigil_words "${words[0]}" "$((${#words[@]} - 1))" \
    "${words[1]}" "${words[2]-}" "${words[-2]}" "$current"); then
        compopt -o default 2>/dev/null
        return 0
      fi
      while IFS= read -r candidate; do
        [[ $candidate && $candidate == "$current"* ]] || continue
        # Bash takes what follows = for a word of its own.
        [[ $current == *=* ]] && candidate=${candidate#*=}
        printf -v candidate %q "$candidate"
        COMPREPLY+=("$candidate")
      done <<<"$candidates"
      [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
      return 0
    }
    complete -F _vigil ctl vigilctl
    """
  }

  static var zsh: String {
    """
    #compdef ctl vigilctl
    \(lookupFunction)

    local lines
    local -a candidates
    lines=$(_vigil_words "$words[1]" $((CURRENT - 1)) \
    "$words[2]" "$words[3]" "$words[CURRENT-1]" "$words[CURRENT]") || { _files; return }
    candidates=(${(f)lines})
    compadd -S '' -- ${(M)candidates:#*=}
    compadd -- ${candidates:#*=}
    """
  }

  private static var lookupFunction: String {
    let firstWords = Program.commandNames + ["--help", "--version"]
    var branches = [
      branch("1:*", offering: .words(firstWords)),
      branch("2:help:*", offering: .words(Program.commandNames)),
    ]
    for command in Program.commands {
      branches += Self.branches(for: command)
    }
    for action in Vocabulary.vigil.actions {
      branches += Self.branches(for: action)
    }
    return """
      # Prints the names of the timers or the tags, each after a prefix.
      _vigil_names() {
        local subcommand=$1 prefix=$2 name
        "${program/#\\~/$HOME}" "$subcommand" --names 2>/dev/null | while IFS= read -r name; do
          printf '%s\\n' "$prefix$name"
        done
        return 0
      }

      # Prints what may come in place of the word being typed, or fails if that is a file's name.
      _vigil_words() {
        local program=$1 position=$2 subcommand=$3 first_operand=$4 word_before=$5 word=$6
        # As one digit it is matched by ?, which cannot run on into the other words as * would.
        if [ "$position" -gt 9 ]; then position=9; fi
        case "$position:$subcommand:$first_operand:${word_before//[=:]/}:$word" in
      \(branches.joined(separator: "\n"))
        esac
      }
      """
  }

  /// An option's value, then the options, then the first operand, then the others.
  private static func branches(for command: any Subcommand.Type) -> [String] {
    func pattern(position: String = "?", _ tail: String) -> String {
      command.names.map { name in "\(position):\(name):\(tail)" }.joined(separator: " | ")
    }
    var branches: [String] = []
    for option in command.options where option.takesValue {
      branches.append(branch(pattern("*:\(option.spelling):*"), offering: option.values))
    }
    let spellings = command.options.map(\.spelling) + ["--help"]
    branches.append(branch(pattern("*:*:-*"), offering: .words(spellings)))

    let operands = command.operandValues
    // A tag is offered once its mark is typed, so that it does not crowd out the verbs.
    if case .tags(let mark) = operands {
      branches.append(branch(pattern("*:*:\(mark)*"), offering: operands))
    }
    if !command.completions.isEmpty {
      branches.append(branch(pattern(position: "2", "*"), offering: .words(command.completions)))
    }
    switch operands {
    case .nothing, .tags: break
    case .timers: branches.append(branch(pattern(position: "2", "*"), offering: operands))
    case .words: branches.append(branch(pattern(position: "3", "*"), offering: operands))
    case .files: branches.append(branch(pattern("*"), offering: operands))
    }
    return branches
  }

  /// An argument's value once there is an `=`, and before that the arguments' names.
  private static func branches(for action: Definition) -> [String] {
    func pattern(endingIn tail: String) -> String {
      action.names.map { name in "?:send:\(name):\(tail)" }.joined(separator: " | ")
    }
    var branches: [String] = []
    for parameter in action.parameters {
      guard let values = parameter.values(in: action) else { continue }
      branches.append(
        branch(pattern(endingIn: "*:\(parameter.completionPrefix)*"), offering: values))
    }
    let names = action.parameters.map(\.completionPrefix)
    if !names.isEmpty {
      branches.append(branch(pattern(endingIn: "*"), offering: .words(names)))
    }
    return branches
  }

  private static func branch(_ pattern: String, offering values: Values) -> String {
    let command =
      switch values {
      case .nothing: "true"
      case .words(let words): "printf '%s\\n' \(words.map(\.shellQuoted).joined(separator: " "))"
      case .timers(let prefix): "_vigil_names timer \(prefix.shellQuoted)"
      case .tags(let prefix): "_vigil_names tags \(prefix.shellQuoted)"
      case .files: "false"
      }
    return "    \(pattern)) \(command) ;;"
  }
}
