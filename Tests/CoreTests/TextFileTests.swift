import Core
import Host
import Testing

struct TextFileTests {
  @Test func readsUTF8() throws {
    let file = try TextFile(Array("éA".utf8))
    #expect(file.text == "éA")
    #expect(file.encoding == .utf8)
  }

  @Test func dropsAUTF8Mark() throws {
    let file = try TextFile([0xEF, 0xBB, 0xBF] + Array("éA".utf8))
    #expect(Array(file.text.utf8) == Array("éA".utf8))
    #expect(file.encoding == .utf8)
  }

  @Test func readsLittleEndianUTF16() throws {
    let file = try TextFile([0xFF, 0xFE, 0xE9, 0, 0x41, 0])
    #expect(file.text == "éA")
    #expect(file.encoding == .utf16)
  }

  @Test func readsBigEndianUTF16() throws {
    let file = try TextFile([0xFE, 0xFF, 0, 0xE9, 0, 0x41])
    #expect(file.text == "éA")
    #expect(file.encoding == .utf16)
  }

  @Test(arguments: [[0x41, 0, 0xE9, 0], [0, 0x41, 0, 0xE9]] as [[UInt8]])
  func readsUTF16WithoutItsMarkAsRelease1Did(bytes: [UInt8]) throws {
    #expect(try TextFile(bytes).text == "Aé")
  }

  @Test func readsANamedEncoding() throws {
    #expect(try TextFile([0xE4, 0xE0], encoding: .init(rawValue: "windows-1251")).text == "да")
  }

  @Test func refusesAnEncodingThatIsNotKnown() throws {
    let refusal = try #require(throws: Refusal.self) {
      try TextFile([0x41], encoding: .init(rawValue: "klingon"))
    }
    #expect(refusal.message.contains("iconv --list"))
  }

  @Test func readsWhatIsNotUTF8AsWindows1252() throws {
    let file = try TextFile([0x63, 0xE9, 0x80])
    #expect(file.text == "cé€")
    #expect(file.encoding == .windows1252)
  }

  @Test func refusesUTF16ThatIsCutShort() throws {
    let refusal = try #require(throws: Refusal.self) { try TextFile([0xFF, 0xFE, 0x41, 0, 0x42]) }
    #expect(refusal.message.contains("not a text file in UTF-8 or UTF-16"))
  }

  @Test func refusesUTF16WithHalfASurrogatePair() throws {
    let bytes: [UInt8] = [0xFF, 0xFE, 0x00, 0xD8, 0x41, 0]
    let refusal = try #require(throws: Refusal.self) { try TextFile(bytes) }
    #expect(refusal.message.contains("not a text file in UTF-8 or UTF-16"))
  }

  @Test func refusesABinaryFile() throws {
    let everyByte = Array(UInt8.min...UInt8.max)
    let refusal = try #require(throws: Refusal.self) { try TextFile(everyByte) }
    #expect(refusal.message.contains("Unpack it"))
  }
}
