import Harness
import Testing

/// The last line of `make test`.
struct SkipReportTests {
  private static let script = Project.root + "/scripts/report-skipped"
  private static let summary = "Passed 1 tests, and skipped 2: 2 without tea (boil water)."

  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox(starts: false)
    let cases = [
      "passed": "<testcase/>",
      "pytest":
        #"<testcase><skipped message="without tea (boil water)">a.py:1</skipped></testcase>"#,
      "swift": "<testcase><skipped>without tea (boil water)</skipped></testcase>",
    ]
    for (name, testCase) in cases {
      try sandbox.write("<testsuite>\(testCase)</testsuite>", to: name)
    }
  }

  @Test func itSaysWhatWasSkippedAndHowToGetIt() throws {
    let report = try sandbox.run([Self.script, "passed", "pytest", "swift"])
    #expect(report.lines == [Self.summary])
  }

  @Test func inCIASkippedTestFailsTheRun() throws {
    sandbox.environment["CI"] = "true"
    try sandbox.run([Self.script, "passed"])

    let report = try sandbox.run([Self.script, "passed", "pytest", "swift"], status: 1)

    #expect(report.output.hasPrefix(Self.summary))
  }
}
