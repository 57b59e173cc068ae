import Core
import Harness
import Posix
import Testing

/// What the manual shows is what the programs do.
struct ManualTests {
  /// `make examples` sets this.
  private static let rewrites = Environment["VIGIL_REWRITE_EXAMPLES"] != nil

  @Test(arguments: try ManualPage.allWithExamples())
  func eachExamplePrintsWhatThePageShows(path: String) throws {
    let page = try ManualPage(text: Project.text(path))

    let current = try page.withCurrentOutput()

    if Self.rewrites {
      return try Files.overwrite(Project.root + "/" + path, with: Array(current.utf8))
    }
    let newLines = Set(current.lines).subtracting(page.text.lines)
    #expect(current == page.text, "\(path) lacks \(newLines). Run make examples.")
  }

  @Test func eachLinkLeadsToAPageAndAHeading() throws {
    for page in try ["./README.md", "./CHANGELOG.md"] + ManualPage.all() {
      let links = try Project.text(page).matches(of: #/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/#)
      for link in links {
        let target = link.1.isEmpty ? page : Files.folder(of: page) + "/" + link.1
        try #require(Files.exists(Project.root + "/" + target), "\(page) links to \(target).")
        guard let anchor = link.2 else { continue }
        #expect(try anchors(in: target).contains(String(anchor)), "\(page) links to \(link.0).")
      }
    }
  }

  @Test func theReadmeLeadsToEveryPage() throws {
    let readme = try Project.text("README.md")
    #expect(try ManualPage.all().filter { page in !readme.contains("](\(page))") } == [])
  }

  private func anchors(in page: String) throws -> Set<String> {
    let headings = try Project.text(page).lines.filter { $0.hasPrefix("#") }
    return Set(
      headings.map { heading in
        let kept = heading.lowercased().filter { $0.isLetter || $0.isNumber || " -_".contains($0) }
        return kept.trimmed.replacing(" ", with: "-")
      })
  }
}
