import Basics
import Testing

struct FileTextTests {
  @Test(arguments: ["Grüße", "\u{FEFF}Grüße", "\u{FEFF}\u{FEFF}Grüße"])
  func readsUTF8WithOrWithoutItsMark(text: String) throws {
    #expect(Array(try String(file: Array(text.utf8)).utf8) == Array("Grüße".utf8))
  }

  @Test(arguments: [
    (Array("Grüße\r\n\r\nCaf".utf8) + [0xE9] + Array("\nEnd".utf8), 3),
    ([0xFF, 0xFE, 0x41, 0], 1), ([0x41, 0, 0x42, 0], 1), ([0x41, 0x0A, 0xC3], 2),
  ])
  func namesTheFirstLineThatIsNotUTF8(bytes: [UInt8], line: Int) throws {
    let refusal = try #require(throws: Refusal.self) { try String(file: bytes) }
    #expect(refusal.message == "Line \(line) is not UTF-8. Save it again as UTF-8.")
  }
}
