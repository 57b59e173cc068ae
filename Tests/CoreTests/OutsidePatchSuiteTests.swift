import Core
import Harness
import Testing

/// The json-patch-tests suite, which implementations of RFC 6902 share.
@Suite(.enabled(if: Project.outside != nil))
struct OutsidePatchSuiteTests {
  private let cases: [JSON]

  init() throws {
    let files = try ["tests", "spec_tests"].map { try Project.outsideJSON("json-patch/\($0).json") }
    cases = files.flatMap { $0.array ?? [] }.filter { $0["disabled"] != true }
    try #require(cases.count == 108)
  }

  /// A case without an expected document must be refused.
  @Test func eachPatchGivesItsExpectedDocument() {
    for test in cases {
      let result = try? test["doc"].patched(with: test["patch"].array ?? [])
      #expect(result == test.object?["expected"], "\(test)")
    }
  }

  @Test func aDiffLeadsToEachExpectedDocument() throws {
    for test in cases {
      guard let expected = test.object?["expected"] else { continue }
      let document = test["doc"]
      #expect(try document.patched(with: document.patch(to: expected)) == expected, "\(test)")
    }
  }
}
