import Core
import Harness
import Testing

/// The code in the guides is built and run as a user's package.
struct GuideTests {
  @Test func theFlowGuideRunsAndPassesItsTestWithoutACLibrary() throws {
    let package = try OutsidePackage(
      in: Sandbox(starts: false),
      targets: [
        #".executableTarget(name: "Guide", dependencies: [vigil("Flow")])"#,
        #".testTarget(name: "GuideTests", dependencies: ["Guide", vigil("FlowTesting")])"#,
      ])
    let blocks = try Project.codeBlocks("swift", in: "docs/reference/flow.md")
    let program = blocks.filter { block in !block.contains("@Test") }
    let tests = blocks.filter { block in block.contains("@Test") }
    try package.write(program.joined(separator: "\n"), to: "Sources/Guide/main.swift")
    try package.write(tests.joined(separator: "\n"), to: "Tests/GuideTests/GuideTests.swift")

    try package.run("swift run Guide")
    let libraries = try package.run("ldd .build/debug/Guide").output
    let report = try package.run("swift test").output

    #expect(!libraries.contains("systemd"))
    #expect(!libraries.contains("sqlite"))
    #expect(!libraries.contains("curl"))
    #expect(report.contains("Test run with 1 test"))
  }

  @Test func theClientGuideRunsAgainstADaemon() throws {
    let weather = try WebServer { _ in .send(404, "") }
    defer { withExtendedLifetime(weather) {} }
    let sandbox = try Sandbox.withDaemon(weather: weather)
    let target =
      #".executableTarget(name: "Script", dependencies: [vigil("Core"), vigil("Client")])"#
    let package = try OutsidePackage(in: sandbox, targets: [target])
    let blocks = try Project.codeBlocks("swift", in: "docs/reference/swift-client.md")
    try package.write(blocks.joined(separator: "\n"), to: "Sources/Script/main.swift")

    let script = try package.run("swift run Script")

    #expect(script.output.contains("1 to-do"))
    #expect(try sandbox.get("/timers/fast/phase") == "running")
  }
}
