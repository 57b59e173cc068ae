import Testing

@testable import Basics

struct SearchWordTests {
  @Test(arguments: [
    ("walk", "A long WALKING tour"),
    ("WALK", "sidewalk"),
    ("größe", "Die GRÖßE stimmt"),
    ("GRÖẞE", "Die Größe stimmt"),
    ("straße", "STRAẞE"),
    ("STRASSE", "Straße"),
    ("Straße", "STRASSE"),
    ("istanbul", "İstanbul"),
    ("İzmir", "izmir"),
    ("IŞIK", "ılık ışık"),
    ("10kω", "10\u{212A}\u{2126}"),
    ("гранат", "Спелый ГРАНАТ"),
    ("οδος", "Η ΟΔΟΣ"),
    ("ΟΔΟΣ", "η οδος"),
    ("İstanbul", "to İSTANBUL"),
    ("caf\u{E9}", "CAFE\u{301} noir"),
    ("cafe\u{301}", "CAF\u{C9} noir"),
    ("cafe", "cafe\u{301} or cafe"),
    ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}"),
    ("\u{304C}", "\u{304B}\u{3099}"),
    ("日本", "今日は日本へ"),
    ("❤", "I ❤\u{FE0F} tea"),
  ])
  func itIsFound(word: String, text: String) {
    #expect(SearchWord(word).occurs(in: text))
  }

  @Test(arguments: [
    ("walk", "wal k"),
    ("walk", ""),
    ("cafe", "caf\u{E9}"),
    ("cafe", "cafe\u{301}"),
    ("caf\u{E9}", "cafe"),
    ("и", "и\u{306}"),
    ("@", "`"),
  ])
  func itIsNotFound(word: String, text: String) {
    #expect(!SearchWord(word).occurs(in: text))
  }

  /// The search passes over several bytes at once, so each place and each length is its own case.
  @Test(arguments: ["x", "xy", "Ж", "a longer word than eight bytes"])
  func itIsFoundAtEveryPlace(word: String) {
    let search = SearchWord(word)
    for before in 0...20 {
      for after in 0...20 {
        let head = String(repeating: ".", count: before)
        let tail = String(repeating: ".", count: after)
        #expect(search.occurs(in: head + word.uppercased() + tail))
        #expect(!search.occurs(in: head + word.dropLast() + tail))
      }
    }
  }
}
