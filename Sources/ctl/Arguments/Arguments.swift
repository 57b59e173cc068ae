import Core

/// The words after a command's name, sorted into operands and options.
///
/// Options and operands may come in any order, and after `--` all words are operands. Of an option
/// that is given twice, the last counts, unless the command asks for all. Parsing checks names and
/// choices; the methods that return typed values check the rest. Every fault is a ``UsageError``.
struct Arguments {
  /// JSON carries whole numbers exactly only below 2^53.
  private static let counts: Range<Int> = 0..<(1 << 53)

  private(set) var operands: [String] = []
  private(set) var wantsHelp: Bool = false
  /// The first operand that looked like an option, and that the command took as an operand.
  private(set) var firstDashedOperand: String?
  /// By the option's name, in the order given. One that takes no value has an empty one.
  private var values: [String: [String]] = [:]

  // MARK: Parsing

  init(_ words: ArraySlice<String>, for command: any Subcommand.Type) throws {
    var rest = words
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      } else if word == "--help" || word == "-h" {
        wantsHelp = true
      } else if isOption(word, of: command) {
        let option = try Self.option(spelled: word, of: command)
        let attached = OptionWord(word).attached
        let value = try Self.takeValue(of: option, attached: attached, from: &rest)
        values[option.name, default: []].append(value)
      } else {
        if firstDashedOperand == nil, OptionWord.canBeOption(word) { firstDashedOperand = word }
        operands.append(word)
      }
    }
    // Otherwise "ctl journal help" would be an entry, and "ctl weather help" a place.
    if words == ["help"] { wantsHelp = true }
    if !wantsHelp, let surplus = operands.dropFirst(command.operands.limit).first {
      let mayBeLimit = Int(surplus) != nil && command.option(spelled: Option.limit.spelling) != nil
      let advice = mayBeLimit ? " To limit the list, write -n \(surplus)." : ""
      throw UsageError("\(command.name) does not take \(surplus.quoted).\(advice)")
    }
  }

  private func isOption(_ word: String, of command: any Subcommand.Type) -> Bool {
    if word.hasPrefix("--") { return true }
    return OptionWord.canBeOption(word) && !command.takesAsOperand(word, after: operands)
  }

  private static func option(spelled word: String, of command: any Subcommand.Type) throws -> Option
  {
    guard let option = command.option(spelled: word) else { throw unknownOption(word, of: command) }
    return option
  }

  static func unknownOption(_ word: String, of command: any Subcommand.Type) -> UsageError {
    let advice = advice(onOption: OptionWord(word).name, of: command)
    return UsageError("\(command.name) has no option \(word.quoted).\(advice)")
  }

  private static func advice(onOption name: String, of command: any Subcommand.Type) -> String {
    if let advice = command.adviceOnOptions[name] { return " " + advice }
    let suggestion = command.options.map(\.spelling).suggestion(for: "--" + name)
    // Tags stand among the words of a text.
    guard suggestion.isEmpty, case .tags = command.operandValues else { return suggestion }
    return " If it is part of a text, put -- before the text."
  }

  /// The value is `attached`, as in `--limit=5`, or else it is the next word.
  private static func takeValue(
    of option: Option, attached: String?, from words: inout ArraySlice<String>
  ) throws -> String {
    guard option.takesValue else {
      guard attached == nil else { throw UsageError("\(option.spelling) takes no value.") }
      return ""
    }
    guard let value = attached ?? words.popFirst() else {
      throw UsageError("\(option.spelling) needs a value: \(option.usage).")
    }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      throw UsageError("\(option.spelling) is \(option.choices.listed("or")), not \(value.quoted).")
    }
    return option.phrase?.take(beginning: value, from: &words) ?? value
  }

  // MARK: Typed values

  func has(_ option: Option) -> Bool {
    values[option.name] != nil
  }

  func hasAny(of options: Option...) -> Bool {
    options.contains(where: has)
  }

  /// Refuses any of `options` that was given, since it would do nothing here.
  func refuse(_ options: [Option], because reason: String) throws {
    guard let option = options.first(where: has) else { return }
    throw UsageError("\(option.spelling) does not go here: \(reason).")
  }

  func text(_ option: Option) -> String? {
    texts(option).last
  }

  /// A value for each time that the option was given.
  func texts(_ option: Option) -> [String] {
    values[option.name] ?? []
  }

  /// The value of an option whose choices are the raw values of `Choice`.
  func choice<Choice: RawRepresentable<String>>(_ option: Option) -> Choice? {
    text(option).flatMap { Choice(rawValue: $0) }
  }

  /// Reads an option's value with `parse`, whose error becomes wrong usage.
  func value<Value>(_ option: Option, parse: (String) throws -> Value) throws -> Value? {
    do {
      return try text(option).map(parse)
    } catch {
      throw UsageError("\(option.spelling): \(error)")
    }
  }

  func count(_ option: Option) throws -> Int? {
    try value(option) { text in
      guard let count = Int(text), Self.counts.contains(count) else {
        throw Refusal.invalid("\(text.quoted) is not a whole number.")
      }
      return count
    }
  }

  /// The days of the year that `--year` names.
  func year() throws -> ClosedRange<Day>? {
    try value(.year) { text in
      guard let first = Int(text).flatMap({ Day(year: $0, month: 1, day: 1) }) else {
        throw Refusal.invalid("\(text.quoted) is not a year from 1 to 9999.")
      }
      return CalendarUnit.year.days(around: first)
    }
  }

  /// A length such as `16h`, in seconds.
  func seconds(_ option: Option) throws -> Int? {
    try value(option) { try Length.goal($0) }
  }

  /// The limit for a list: a screenful, unless a limit, all of it, a range, JSON or a template was asked for.
  func listLimit(screenful: Int) throws -> Int? {
    if let limit = try count(.limit) { return limit }
    return hasAny(of: .all, .json, .template, .from, .to, .on, .year) ? nil : screenful
  }
}
