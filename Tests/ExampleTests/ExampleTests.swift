import Core
import FlowTesting
import Harness
import Testing

@testable import jokes

struct ExampleTests {
  private static let programs = Project.root + "/.build/debug/"

  @Test func theCounterPrintsAfterEachLine() throws {
    #expect(
      try Sandbox(starts: false).run([Self.programs + "counter"], input: "+\n+\nx\n-\n").lines == [
        "1", "2", "1",
      ])
  }

  @Test func jokesLoadFailAndRetryWithASwappedContext() throws {
    let repository = JokeRepository(
      categories: { ["dev", "explicit", "food"] },
      randomJoke: { category in
        guard category == "dev" else { throw HarnessError("Down.") }
        return Joke(text: "Ha")
      })
    try TestStore.run(jokes, dependencies: Context(jokes: repository.familyFriendly)) { store in
      try store.receive(.categoriesCame(.loaded(["dev", "food"]))) {
        $0.categories = .loaded(["dev", "food"])
      }
      try store.send(.typed("2")) { ($0.chosen, $0.joke) = ("food", .loading) }
      try store.receive(.jokeCame(.failed("Down."))) { $0.joke = .failed("Down.") }
      #expect(view(store.state).hasPrefix("Error: Down."))
      try store.send(.typed("Dev")) { ($0.chosen, $0.joke) = ("dev", .loading) }
      try store.receive(.jokeCame(.loaded(Joke(text: "Ha")))) {
        $0.joke = .loaded(Joke(text: "Ha"))
      }
    }
  }

  @Test func jokesRunAgainstAServer() throws {
    let server = try WebServer {
      .send(
        200,
        $0.target == "/jokes/categories" ? #"["dev","explicit"]"# : #"{"value":"A \u001b[2Jjoke"}"#)
    }
    let sandbox = try Sandbox(starts: false)
    let output = try sandbox.run([Self.programs + "jokes", "--url", server.url], input: "1\n")
      .output
    #expect(
      output.contains("1. dev") && !output.contains("explicit")
        && output.contains("Loading a joke…\nA  [2Jjoke"))
    #expect(server.requests.last?.target == "/jokes/random?category=dev")
    #expect(
      try sandbox.run([Self.programs + "jokes", "--explicit", "--url", server.url]).output.contains(
        "2. explicit"))
    server.answer { _ in .send(500, "") }
    #expect(
      try sandbox.run([Self.programs + "jokes", "--url", server.url], status: 1).output.contains(
        "HTTP 500"))
  }

  @Test func theWidgetFollowsTheDaemon() throws {
    let sandbox = try Sandbox()
    let widget = try sandbox.spawn([Self.programs + "widget"])
    try eventually { widget.lines == ["not fasting · 0 to do"] }
    try sandbox.restart()
    try sandbox.send(["batch": [["action": "start"], ["action": "todo.add", "text": "x"]]])
    try eventually {
      widget.lines.last?.hasPrefix("fasting until") == true && widget.output.hasSuffix("1 to do\n")
    }
  }

  /// The guide's code is that package's code. Flow alone is built first, to show that it needs no C library.
  @Test func anotherPackageBuildsOnTheLibrariesThroughGit() throws {
    let sandbox = try Sandbox()
    let blocks = try Project.codeBlocks("swift", in: "docs/flow.md")
    try sandbox.write(
      blocks.filter { !$0.contains("@Test") && !$0.contains(".package(") }.joined(separator: "\n"),
      to: "user/Sources/Guide/main.swift")
    try sandbox.write(
      blocks.filter { $0.contains("@Test") }.joined(), to: "user/Tests/GuideTests/GuideTests.swift")
    try sandbox.write(
      Project.codeBlocks("swift", in: "docs/client.md").joined(separator: "\n"),
      to: "user/Sources/Script/main.swift")
    let manifest = """
      // swift-tools-version: 6.3
      import PackageDescription
      func vigil(_ name: String) -> Target.Dependency { .product(name: name, package: "vigil") }
      let package = Package(
        name: "User", dependencies: [.package(url: "file://\(sandbox.root)/vigil", from: "1.0.0")],
        targets: [
          .executableTarget(name: "Guide", dependencies: [vigil("Flow")]),
          .testTarget(name: "GuideTests", dependencies: ["Guide", vigil("FlowTesting")]),
          .executableTarget(name: "Script", dependencies: [vigil("Core"), vigil("Client")]),
        ])
      """
    try sandbox.write(manifest, to: "user/Package.swift")
    let script = """
      mkdir vigil; cp -r '\(Project.root)'/{Package.swift,Sources,Tests,Examples,Benchmarks} vigil
      cd vigil; git init -q; git add .; git -c user.name=test -c user.email=test@example.org commit -qm test; git tag 1.0.0
      cd ../user; swift run Guide; ! ldd .build/debug/Guide | grep -E 'systemd|sqlite|curl'; swift test; swift run Script
      """
    let output = try sandbox.shell(script, seconds: 900).output
    #expect(output.contains("Test run with 1 test") && output.contains("1 to-do"))
    #expect(try sandbox.get("/timers/fast/phase") == "running")
  }
}
