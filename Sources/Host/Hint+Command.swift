import Core

// Core says which request would help. On this machine, in a terminal or in a notification without
// buttons, the way to make a request is a command of `ctl`.

extension String {
  /// This text, and after it a sentence for each hint, as in `"ctl stop" ends it.`
  package func followed(by hints: [Hint], separator: String = " ") -> String {
    let sentences = hints.map { "\"\($0.command)\" \($0.purpose).".sanitized }
    return [nonEmpty, sentences.joined(separator: " ").nonEmpty].compactMap(\.self).joined(
      separator: separator)
  }
}

extension Error {
  /// Its description, with a refusal's hints as commands.
  package var withCommands: String {
    "\(self)".followed(by: (self as? Refusal)?.hints ?? [])
  }
}

extension Hint {
  /// The requests whose command is the same whatever their arguments.
  private static let plainCommands: [String: String] = [
    "action undo": "undo",
    "action history.add": "history add",
    "action plan.off": "plan off",
    "action pomodoro.start": "pomodoro",
    "action pomodoro.label": "pomodoro label TEXT",
    "action pomodoro.pause": "pomodoro pause",
    "action pomodoro.resume": "pomodoro resume",
    "action pomodoro.skip": "pomodoro skip",
    "action pomodoro.stop": "pomodoro stop",
    "action track.start": "track WORDS",
    "action track.continue": "track continue",
    "action track.update": "track edit --start TIME",
    "action weather.place": "weather PLACE",
    "action cloud.list": "cloud list",
    "action cloud.restore": "cloud restore",
    "action cloud.store": "cloud store",
    "action app.check": "app check",
    "action app.pair": "app pair RELAY --url APP",
    "action phone.check": "phone check",
    "action phone.off": "phone off",
    "action phone.setup": "phone setup URL",
    "action sync.now": "sync now",
    "action sync.rekey": "sync rekey",
    "action sync.setup": "sync setup TARGET",
    "query app.devices": "app devices",
    "query cloud.code": "cloud code",
    "query cloud.copies": "cloud list",
    "query export": "export",
    "query health": "doctor",
    "query history": "history",
    "query plan": "plan",
    "query phone": "phone",
    "query phone.link": "phone link",

    "query sync": "sync",
    "query sync.code": "sync code",
    "query sync.conflicts": "sync conflicts",
    "query sync.log": "sync log",
    "query tags": "tags",
    "query todos": "todo",
    "get /cloud": "cloud",
    "get /weather": "weather",
  ]

  /// The command line that makes its request.
  package var command: String {
    let verb = ["action", "query", "get"].first { !request[$0].isNull } ?? ""
    let name = "\(verb) \(request[verb].string ?? "")"
    let words = Self.plainCommands[name].map { [$0] } ?? words(for: name)
    return (["ctl"] + words.compactMap(\.self)).joined(separator: " ")
  }

  private func words(for name: String) -> [String?] {
    let timer = word("timer")
    return switch name {
    case "action start" where timer != nil && word("goal") != nil: ["timer", timer, word("goal")]
    case "action start": ["start", timer]
    case "query status": ["status", timer.map { "--timer \($0)" }]
    case "action finish" where timer == GoalTimer.track: ["track stop"]
    case "action reset" where timer == GoalTimer.track: ["track cancel"]
    case "action adjust" where timer == GoalTimer.track: ["track edit --start TIME"]
    case "action track.keep": ["track keep", word("keep")]
    case "action finish": ["stop", timer]
    case "action reset": ["cancel", timer]
    case "action pause": ["pause", timer]
    case "action resume": ["resume", timer]
    case "action adjust": ["adjust", timer, option("goal", in: request)]
    case "action history.update": ["history edit", word("id")]
    case "action history.remove": ["history rm", word("id")]
    case "action todo.update" where request["completed"] == true: ["todo done", word("id")]
    case "action todo.update" where request["completed"] == false: ["todo reopen", word("id")]
    case "action tag.remove": ["send tag.remove name=" + (word("name") ?? "NAME")]
    case "action app.unpair": ["app unpair", word("name") ?? "NAME"]
    case "query app.link": ["app link", word("name")]
    case "action sync.join": ["sync join", word("target") ?? "TARGET"]
    case "action sync.undo": ["sync undo", word("rev")]
    case "query record" where request["kind"] == "todos": ["todo show", word("id")]
    case "query record" where request["kind"] == "entries": ["journal show", word("id")]
    case "query parse": typedWords
    default: ["send", request.description.shellQuoted]
    }
  }

  /// The command that is typed with these words, and with an option for each of their fields.
  private var typedWords: [String?] {
    let grammar = request["as"].string ?? ""
    let commands = [
      "finish": "stop", "todo": "todo add",
      "history": word("id") == nil ? "history add" : "history edit",
    ]
    let fields = request["fields"]
    let options = (fields.object?.keys ?? []).map { option($0, in: fields) }
    let text = request["text"].string?.words.map(\.shellWord) ?? []
    return [commands[grammar] ?? grammar, word("id")] + text + options
  }

  private func word(_ argument: String) -> String? {
    request[argument].string?.shellWord ?? request[argument].int.map(String.init)
  }

  private func option(_ name: String, in object: JSON) -> String? {
    object[name].string.map { "--\(name) \($0.shellWord)" }
  }
}
