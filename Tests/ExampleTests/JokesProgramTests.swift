import Harness
import Testing

/// The whole program, against a server on loopback.
struct JokesProgramTests {
  private let sandbox: Sandbox
  private let server: WebServer

  init() throws {
    sandbox = try Sandbox(starts: false)
    server = try WebServer { request in
      if request.target == "/jokes/categories" {
        return .send(200, #"["dev","explicit"]"#)
      }
      return .send(200, #"{"value":"A \u001b[2Jjoke"}"#)
    }
  }

  private func output(options: [String] = [], input: String? = nil, status: Int32 = 0) throws
    -> String
  {
    let arguments = [example("jokes")] + options + ["--url", server.url]
    return try sandbox.run(arguments, input: input, status: status).output
  }

  @Test func theExplicitCategoryIsLeftOut() throws {
    let output = try output(input: "1\n")
    #expect(output.contains("1. dev"))
    #expect(!output.contains("explicit"))
  }

  @Test func theExplicitCategoryIsListedOnRequest() throws {
    #expect(try output(options: ["--explicit"]).contains("2. explicit"))
  }

  @Test func theChosenCategoryIsAskedFor() throws {
    _ = try output(input: "1\n")
    #expect(server.requests.last?.target == "/jokes/random?category=dev")
  }

  @Test func aJokeIsShownWithoutItsControlCharacters() throws {
    #expect(try output(input: "1\n").contains("Loading a joke…\nA  [2Jjoke"))
  }

  @Test func aServerErrorIsShownAndFailsTheProgram() throws {
    server.answer { _ in .send(500, "") }
    #expect(try output(status: 1).contains("HTTP 500"))
  }
}
