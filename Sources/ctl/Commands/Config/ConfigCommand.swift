import Client
import Core
import Host
import Posix

/// Reads and changes `config.ini`. It needs no daemon, since that follows the file.
struct ConfigCommand: Subcommand {
  private enum Task {
    case list
    case get(Setting)
    case set(Setting, value: String)
    /// Its value is read, so that neither the shell's history nor the list of processes has it.
    case setSecret(Setting)
    case unset(Setting)
    case edit
    case path
  }

  private static let hidden: String = "(hidden)"

  static let name: String = "config"
  static let aliases: [String] = ["settings"]
  static let operands: Operands = .many("[get KEY | set KEY VALUE | unset KEY | edit | path]")
  static let options: [Option] = [.json]
  static let summary: String = "Shows or changes the settings."
  static let details: String = """
    KEY is section.name, such as fast.goal. set checks the value and keeps the file's comments, \
    and the change applies at once. The list hides passwords, tokens and addresses, which get \
    shows. Without VALUE, set asks for such a secret and does not show it. get exits with 1 \
    if the key has no value. "ctl manual config" explains every key.
    """
  static let examples: [String] = [
    "ctl config", "ctl config get fast.goal", "ctl config set display.clock 12", "ctl config edit",
  ]
  static let completions: [String] = ["get", "set", "unset", "edit", "path"]

  static var operandValues: Values { .words(Setting.all.map(\.name)) }

  /// A value may begin with a dash.
  static func takesAsOperand(_ dashedWord: String, after operands: [String]) -> Bool {
    operands.count >= 2
  }

  private let task: Task
  private let printsJSON: Bool

  init(_ arguments: Arguments) throws {
    task = try Self.task(arguments.operands)
    printsJSON = arguments.has(.json)
  }

  func run() throws {
    switch task {
    case .list: try list()
    case .get(let setting): try get(setting)
    case .set(let setting, let value): try change(setting) { try $0.set(setting, to: value) }
    case .setSecret(let setting): try setSecret(setting)
    case .unset(let setting): try change(setting) { $0.unset(setting) }
    case .edit: try edit()
    case .path: try printPath()
    }
  }

  private static func task(_ words: [String]) throws -> Task {
    switch (words.first, words.count) {
    case (nil, _), ("list", 1): return .list
    case ("edit", 1): return .edit
    case ("path", 1): return .path
    case ("get", 2): return .get(try setting(named: words[1]))
    case ("unset", 2): return .unset(try setting(named: words[1]))
    case ("set", 2) where try setting(named: words[1]).isSecret:
      return .setSecret(try setting(named: words[1]))
    case ("set", 3...):
      return .set(try setting(named: words[1]), value: words[2...].joined(separator: " "))
    default:
      throw UsageError("Write get KEY, set KEY VALUE, unset KEY, edit or path after config.")
    }
  }

  private static func setting(named typed: String) throws -> Setting {
    let name = Configuration.key(in: typed)
    if let setting = Setting.all.first(where: { $0.name == name }) { return setting }
    let namesakes = Setting.all.filter { $0.key == name || $0.section == name }.map(\.name)
    let advice =
      namesakes.isEmpty
      ? Setting.all.map(\.name).suggestion(for: name) : " Write \(namesakes.listed("or"))."
    throw Refusal(.notFound, "There is no setting \(typed.quoted).\(advice)")
  }

  // MARK: Reading

  private func list() throws {
    let text = try ConfigurationFile().read()
    var table = Table([.left("Setting"), .text("Value"), .left("")])
    var rows: [JSON] = []
    for setting in Setting.all {
      let written = text.value(of: setting)
      let isHidden = setting.isSecret && written?.nonEmpty != nil
      let value = isHidden ? Self.hidden : written ?? setting.defaultValue
      rows.append(Self.json(setting, value: value, isSet: written != nil))
      if written != nil {
        table.add([setting.name, value ?? "", ""])
      } else {
        table.add([setting.name, value ?? "", value == nil ? "not set" : "default"], style: .dim)
      }
    }
    try printsJSON ? Terminal.print(.array(rows)) : Terminal.print(table.lines)
    ConfigurationFile().warnOfMistakes()
  }

  private func get(_ setting: Setting) throws {
    let written = try ConfigurationFile().read().value(of: setting)
    let value = written ?? setting.defaultValue
    ConfigurationFile().warnOfMistakes()
    if let goal = Self.fastGoal(setting, written: written) { Self.warnIfReplaced(goal) }
    if printsJSON { try Terminal.print(Self.json(setting, value: value, isSet: written != nil)) }
    guard let value else { throw Refusal(.notFound, "\(setting.name) is not set. \(setting.help)") }
    if !printsJSON { try Terminal.print(value.sanitized) }
  }

  private func printPath() throws {
    let path = Places.configurationFile
    try printsJSON ? Terminal.print(path.json) : Terminal.print(path)
  }

  private static func json(_ setting: Setting, value: String?, isSet: Bool) -> JSON {
    ["key": setting.name.json, "value": value.json, "isSet": isSet.json]
  }

  // MARK: Changing

  private func setSecret(_ setting: Setting) throws {
    guard let value = try SecretInput.read(prompt: "The value for \(setting.name)") else {
      throw UsageError("No value was given. Type it, or pass it on standard input.")
    }
    try change(setting) { try $0.set(setting, to: value) }
  }

  private func change(_ setting: Setting, _ edit: (inout ConfigurationText) throws -> Void) throws {
    let file = ConfigurationFile()
    let (old, new) = try file.update(edit)
    let written = new.value(of: setting)
    let isChanged = written != old.value(of: setting)
    let value = setting.isSecret && written != nil ? Self.hidden : written ?? setting.defaultValue

    if printsJSON {
      let json = Self.json(setting, value: value, isSet: written != nil)
      try Terminal.print(json.with("changed", isChanged.json))
    } else {
      let standing = Self.standing(value: value, isSet: written != nil)
      let sentence = "\(setting.name) is now \(standing)."
      try Terminal.say(isChanged ? sentence : "Nothing changed: \(setting.name) was \(standing).")
    }
    file.warnOfMistakes()
    // Another goal in the file takes over again, while the same one as before does not.
    guard let goal = Self.fastGoal(setting, written: written) else { return }
    let oldGoal = Self.fastGoal(setting, written: old.value(of: setting))
    if goal == oldGoal { Self.warnIfReplaced(goal) }
  }

  /// Is `nil` for any other setting, and for a mistake, which has a warning of its own.
  private static func fastGoal(_ setting: Setting, written: String?) -> Int? {
    guard setting.name == "fast.goal", let text = written ?? setting.defaultValue else {
      return nil
    }
    return try? Length.goal(text)
  }

  /// `fast.goal` gives way to a goal from `ctl goal`. With no daemon to ask, nothing is said.
  private static func warnIfReplaced(_ goal: Int) {
    let lasting: Int
    do {
      lasting = try Connection().ask(TypedQuery<GoalReport>("goal")).goal
    } catch is Unreachable {
      return
    } catch {
      return Terminal.warn("The daemon did not say whether \"ctl goal\" has replaced it: \(error)")
    }
    guard lasting != goal else { return }
    Terminal.warn(
      "The goal is \(Length.text(lasting)) all the same, as set with \"ctl goal\", which changes it."
    )
  }

  private static func standing(value: String?, isSet: Bool) -> String {
    guard let value else { return "not set" }
    if value == hidden { return "set" }
    return isSet ? value.quoted : "at its default, \(value.quoted)"
  }

  private func edit() throws {
    let file = ConfigurationFile()
    try file.createIfMissing(holding: ExampleConfiguration.text + "\n")
    let before = try Configuration.lenientText(at: file.path)
    try Editor.open(file.path)
    let after = ConfigurationText(try Configuration.lenientText(at: file.path))
    try file.protect(ifItIsToHold: after)
    let isChanged = !after.text.isSame(as: before)

    let isSound = file.warnOfMistakes()
    guard isSound else { throw Exit(status: .refused) }
    guard !printsJSON else { return try Terminal.print(["changed": isChanged.json] as JSON) }
    try Terminal.say(isChanged ? "The new settings apply." : "Nothing changed.")
  }
}
