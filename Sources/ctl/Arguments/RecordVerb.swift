/// The word after a command that says what to do with its records, as in `ctl history rm 3`.
protocol RecordVerb: RawRepresentable<String> {}

extension RecordVerb {
  /// Also takes the words that other programs use for `edit`, `rm` and `list`.
  init?(typed word: String) {
    switch word {
    case "update", "modify": self.init(rawValue: "edit")
    case "remove", "del", "delete": self.init(rawValue: "rm")
    case "ls": self.init(rawValue: "list")
    default: self.init(rawValue: word)
    }
  }
}
