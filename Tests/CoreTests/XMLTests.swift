import Formats
import Testing

struct XMLTests {
  private func references(in document: String) throws -> [String] {
    try XML.elements(named: ["href"], in: Array(document.utf8)).map(\.text)
  }

  @Test func anyPrefixAndLetterCaseCounts() throws {
    let found = try references(in: "<a><D:href>1</D:href><href>2</href><x:HREF>3</x:HREF></a>")
    #expect(found == ["1", "2", "3"])
  }

  @Test func entitiesAndCharacterDataAreRead() throws {
    let found = try references(in: "<href>a&amp;b&#45;<![CDATA[<c>]]></href>")
    #expect(found == ["a&b-<c>"])
  }

  @Test func aCommentIsNoElement() throws {
    let found = try references(in: "<a><!-- <href>old</href> --></a>")
    #expect(found == [])
  }

  /// Read as far as it goes, it could hide the newest copy.
  @Test func aDocumentThatIsCutOffIsRefused() {
    #expect(throws: XML.Fault.self) { try references(in: "<a><href>1</href><hr") }
  }
}
