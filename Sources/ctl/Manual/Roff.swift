import Core

/// Writes a manual page in roff, line by line. Each method escapes the text that it is given.
struct Roff {
  private static let escapes: [Unicode.Scalar: String] = [
    "\\": "\\e",
    "-": "\\-",
    "'": "\\(aq",
    "\"": "\\(dq",
    "…": "\\&...",
    "`": "",
    "~": "\\(ti",
  ]

  private var lines: [String]

  /// Begins a page with its title and NAME section.
  init(name: String, section: Int, purpose: String) {
    lines = [
      ".TH \(name.uppercased()) \(section) \"\" \"Vigil \(Version.release)\"",
      // Left-aligned, since justifying spreads long commands apart.
      ".ad l",
      ".SH NAME",
      "\(name) \\- \(purpose)",
    ]
  }

  /// The whole page, which ends by pointing to the others.
  var page: String {
    let seeAlso = [
      ".SH SEE ALSO", ".BR vigilctl (1),", ".BR vigild (1),", ".BR vigil\\-config (5)",
    ]
    return (lines + seeAlso).joined(separator: "\n")
  }

  /// Adds lines that are roff already.
  mutating func add(raw requests: String...) {
    lines += requests
  }

  mutating func add(section title: String) {
    lines.append(".SH " + Self.escaped(title))
  }

  mutating func add(subsection title: String) {
    let text = Self.escaped(title)
    lines.append(title.contains(" ") ? ".SS \"\(text)\"" : ".SS \(text)")
  }

  mutating func add(text: String) {
    lines.append(Self.escaped(text))
  }

  mutating func add(paragraph: String) {
    lines += [".PP", Self.escaped(paragraph)]
  }

  mutating func add(terms: [Term]) {
    for term in terms {
      lines += [".TP", "\\fB\(Self.escaped(term.usage))\\fR", Self.escaped(term.explanation)]
    }
  }

  /// Adds an indented block whose lines are kept as they are.
  mutating func add(examples: [String]) {
    lines += [".PP", ".RS", ".nf"]
    lines += examples.map(Self.escaped)
    lines += [".fi", ".RE"]
  }

  private static func escaped(_ text: String) -> String {
    text.escaping { escapes[$0] }
  }
}
