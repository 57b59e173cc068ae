import Core

/// Something that a user can type, and what it means. Help, manual and reference list these.
struct Term {
  let usage: String
  let explanation: String
}

extension Subcommand {
  static var usage: String {
    var words = ["ctl", name]
    if !options.isEmpty { words.append("[OPTIONS]") }
    if let usage = operands.usage { words.append(usage) }
    return words.joined(separator: " ")
  }

  static var paragraphs: [String] {
    let otherNames = aliases.isEmpty ? [] : ["Also called \(aliases.listed("or"))."]
    return details.lines.filter { !$0.isEmpty } + otherNames
  }
}

extension Option {
  var term: Term {
    let explanation = choices.isEmpty ? help : "\(help) One of \(choices.listed("or"))."
    let short = letter.map { "-\($0), " } ?? ""
    return Term(usage: short + usage, explanation: explanation)
  }
}

extension Definition {
  var explanation: String {
    aliases.isEmpty ? summary : "\(summary) Also called \(aliases.listed("or"))."
  }
}

extension Declaration {
  var term: Term {
    Term(usage: "\(name)=\(placeholder)", explanation: isRequired ? "Required. \(help)" : help)
  }

  private var placeholder: String {
    switch kind {
    case .text: "TEXT"
    case .flag: "true|false"
    case .number: "NUMBER"
    case .duration: "DURATION"
    case .time: "TIME"
    case .day: "DAY"
    case .due: "DAY|TIME"
    case .futureDay, .nearDay: "DAY"
    case .rule: "RULE"
    case .id: "ID"
    case .list: "A,B"
    case .choice(let choices): choices.joined(separator: "|")
    case .json: "JSON"
    }
  }
}
