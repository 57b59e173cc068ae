import Core

/// The join code, and what to do with it.
struct JoinCodeView {
  enum Occasion {
    /// It has the report from before.
    case setup(after: SyncReport)
    case rekey(hasToldOthers: Bool)
  }

  let code: String
  let report: SyncReport
  let occasion: Occasion

  private var target: String { report.details.target?.description ?? "" }

  func print() throws {
    try Terminal.say("\(opening). The join code is:")
    try Terminal.print(["", "    " + code.styled(.bold), ""])
    let keeping = "Keep a copy in a safe place: it opens all the files, and nothing else does."
    try Terminal.say(joining + "\n" + keeping)
    for caution in cautions {
      try Terminal.say("\n" + caution)
    }
  }

  private var opening: String {
    switch occasion {
    case .setup: "Syncing through \(target)"
    case .rekey: "Moved to a new key"
    }
  }

  private var joining: String {
    let command = "run \"ctl sync join \(target.shellWord)\" and type the code."
    let path = report.details.target?.isWebDAV ?? false ? "" : " Use the folder's path there."
    switch occasion {
    case .setup: return "On each other machine, \(command)\(path)"
    case .rekey: return "On each other machine that is to go on, \(command)\(path)"
    }
  }

  private var cautions: [String] {
    switch occasion {
    case .setup(let before):
      return [departure(from: before), otherGroup].compactMap(\.self)
    case .rekey(hasToldOthers: true):
      return ["They stop when they hear of the new key, and keep their changes until they join."]
    case .rekey(hasToldOthers: false):
      return [
        """
        The old key is not here, so the other machines cannot be told to stop. Until each has \
        joined, it goes on writing files that the old code opens.
        """
      ]
    }
  }

  private func departure(from before: SyncReport) -> String? {
    guard let old = before.details.target, old != report.details.target else { return nil }
    return """
      This machine no longer syncs through \(old). The other machines do, under the old code. \
      To go back, run "ctl sync join \(old.description.shellWord)" with that code.
      """
  }

  private var otherGroup: String? {
    guard report.details.isAloneBesideAnotherKey else { return nil }
    return """
      The target also has files under another key. If you meant to sync with the machine that \
      wrote those, run "ctl sync join \(target.shellWord)" here with its code.
      """
  }
}
