import Core
import Formats
import Testing

@testable import Daemon

struct RelayKeyTests {
  let key: RelayKey

  init() throws {
    key = try RelayKey(text: String(repeating: "A", count: 43))
  }

  /// Phones that are paired depend on these. The digits are from `openssl kdf`.
  @Test func theTopicsFollowFromTheSecret() {
    #expect(key.topics.messages == "vigil-app-73f3e3580ab9498c50ef04123a0af292")
    #expect(key.topics.taps == "vigil-app-bd6c5d93544dad5ca71e1337328fd7c8")
    #expect(key.tableTopic == "vigil-app-111c7bf24f7c037bf2b7d5a6d8d3ae89")
  }

  @Test func aLetterOpensOnlyUnderItsNameItsWriterAndItsKey() throws {
    let letter = try key.seal(["a": 1], as: "head")

    #expect(key.open(letter, by: .daemon) == ["a": 1])
    #expect(key.open(letter, by: .page) == nil)
    #expect(key.open(Letter(name: "table0", text: letter.text), by: .daemon) == nil)
    #expect(try RelayKey.random().open(letter, by: .daemon) == nil)
  }

  @Test func noCutOfALetterOpens() throws {
    let text = try key.seal(["a": 1], as: "head").text
    let cuts = (0..<text.count).map { length in
      Letter(name: "head", text: String(text.prefix(length)))
    }

    #expect(cuts.compactMap { cut in key.open(cut, by: .daemon) } == [])
  }

  @Test func shortLettersAreOfOneSize() throws {
    let sizes = try ["start", "a rather longer text"].map { text in
      try key.seal(text.json, as: "head").text.count
    }

    #expect(sizes[0] == sizes[1])
  }
}
