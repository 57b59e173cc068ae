import Testing

@testable import Daemon

struct WebAddressTests {
  @Test(arguments: [
    ("https://dav.example/vigil/", "dav.example"),
    ("https://me:secret@dav.example:8443/a", "dav.example:8443"),
    ("http://dav.example?token=secret", "dav.example"),
    ("http://dav.example#secret", "dav.example"),
    ("http://dav.example?token=a@secret", "dav.example"),
    ("http://[::1]:8080/a", "[::1]:8080"),
  ])
  func onlyTheHostAndPortAreShown(url: String, shown: String) {
    #expect(HTTP.Request(.get, url).host == shown)
  }

  @Test func nothingOfAMalformedAddressIsShown() {
    #expect(HTTP.Request(.get, "http://me:sec/ret@host/").host == "The address in config.ini")
  }

  @Test func credentialsCanBeLeftOut() {
    let address = WebAddress("https://me:secret@dav.example:8443/a/b.json")
    #expect(address?.withoutCredentials == "https://dav.example:8443/a/b.json")
  }

  @Test func aParentFolderKeepsTheCredentials() {
    let parent = WebAddress("https://me:secret@dav.example/a/b/")?.parentFolder
    #expect(parent?.text == "https://me:secret@dav.example/a/")
  }

  @Test func theRootIsNoParentFolder() throws {
    let folder = try #require(WebAddress("https://dav.example/a/"))
    #expect(folder.parentFolder == nil)
  }
}
