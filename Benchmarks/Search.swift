import Core
import Harness

private let entryCount: Int = 36_500
private let wordsPerEntry: Int = 150
/// One entry in this many has the word that is looked for.
private let rarity: Int = 3650

/// A language to write a journal in.
private struct Language {
  let name: String
  let commonWords: [String]
  /// As it stands in the journal. It is looked for in small letters.
  let rareWord: String

  static let english: Language = Language(
    name: "English",
    commonWords: """
      The a and I was to of in it that had with for at but day slept well Walked after before \
      morning evening water tea coffee hungry calm tired work garden rain friend dinner quiet
      """.words,
    rareWord: "Pomegranate")
  static let russian: Language = Language(
    name: "Russian",
    commonWords: """
      Я и в не на что был с как но день спал хорошо Гулял после перед утро вечер вода чай кофе \
      голод спокойно устал работа сад дождь друг ужин тихо
      """.words,
    rareWord: "Гранат")
}

/// Times a search of a hundred years' journal, beside `grep -i` on the same text in a file.
func measureSearch() throws {
  for language in [Language.english, .russian] {
    let sandbox = try Sandbox()
    let texts = journal(in: language)
    try sandbox.write(texts.joined(separator: "\n"), to: "journal.txt")
    let actions = texts.map { text -> JSON in ["action": "entry.add", "text": text.json] }
    for reply in try sandbox.connect().pipeline(actions) {
      _ = try reply.accepted()
    }

    let word = language.rareWord.lowercased()
    let found = try sandbox.ctl("journal", "search", word, "--all", "--json").json.array?.count
    guard found == entryCount / rarity else { throw HarnessError("The search went wrong.") }

    let commands = ["ctl journal search \(word) --all", "grep -i \(word) journal.txt"]
    let times = try sandbox.time(commands, runs: 20, warmups: 2)
    let work = "`ctl journal search` in 36,500 entries of 150 words, \(language.name)"
    try compare(work, times[0], "`grep -i`", times[1], limit: 3)
  }
}

private func journal(in language: Language) -> [String] {
  var random = Seeded(1)
  return (0..<entryCount).map { index in
    var words = (0..<wordsPerEntry).map { _ in
      language.commonWords[random.number(below: language.commonWords.count)]
    }
    if index.isMultiple(of: rarity) { words[wordsPerEntry / 2] = language.rareWord }
    return words.joined(separator: " ")
  }
}
