import Testing

@testable import Core

struct PageAddressTests {
  @Test(arguments: [
    ("vigil.example.org", "https://vigil.example.org/"),
    (" HTTPS://Vigil.example.org/My/app ", "https://vigil.example.org/My/app/"),
    ("https://example.org/index.html", "https://example.org/index.html"),
    ("http://127.0.0.1:8000", "http://127.0.0.1:8000/"),
  ])
  func itNamesAFolderOrItsPage(typed: String, url: String) throws {
    #expect(try PageAddress(typed).url == url)
  }

  @Test(arguments: [
    "", "foo", "http://example.org", "http://127.example.org", "https://example.org/#x",
    "https://example.org/?a=b", "https://me:pw@example.org", "javascript:alert(1)", "file:///tmp",
    "https://example.org/a b",
  ])
  func itRefuses(typed: String) {
    #expect(throws: Refusal.self) { try PageAddress(typed) }
  }

  @Test func theSettingIsCheckedAsATypedAddressIs() {
    let configuration = Configuration("[app]\nurl = http://example.org")

    #expect(configuration.preferences.app.page == nil)
    #expect(configuration.problems.count == 1)
  }
}
