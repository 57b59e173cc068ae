import Harness
import Testing

struct Release1APITests {
  /// The program is never edited. If this fails, mend the libraries.
  @Test func aProgramWrittenForRelease1CompilesAndPasses() throws {
    let weather = try WebServer { _ in .send(404, "") }
    defer { withExtendedLifetime(weather) {} }
    let sandbox = try Sandbox.withDaemon(weather: weather)
    let target = """
      .executableTarget(
        name: "API",
        dependencies: [vigil("Flow"), vigil("FlowTesting"), vigil("Core"), vigil("Client")])
      """
    let package = try OutsidePackage(in: sandbox, targets: [target])
    try package.run("mkdir Sources; cp -r '\(Project.root)/Tests/Fixtures/Release1/API' Sources")

    let program = try package.run("VIGIL_SOCKET='\(sandbox.socket)' swift run API")

    #expect(program.lines.last == "passed")
  }
}
