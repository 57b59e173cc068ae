import Foundation
import FoundationNetworking

/// The HTTP API of api.chucknorris.io, or of a server like it.
///
/// The rest of the program knows it only as a `JokeRepository`. Its failures are sentences, since
/// the view shows them as they are.
struct JokeService: Sendable {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private struct JokeReply: Decodable {
    let value: String
  }

  private static let timeoutSeconds: TimeInterval = 15
  private static let successStatus: Int = 200

  let base: URL

  var repository: JokeRepository {
    JokeRepository(categories: fetchCategories, randomJoke: fetchRandomJoke)
  }

  private func fetchCategories() async throws -> [String] {
    try await get([String].self, from: base.appending(path: "jokes/categories"))
  }

  private func fetchRandomJoke(in category: String) async throws -> Joke {
    let query = URLQueryItem(name: "category", value: category)
    let url = base.appending(path: "jokes/random").appending(queryItems: [query])
    let reply = try await get(JokeReply.self, from: url)
    return Joke(text: reply.value)
  }

  private func get<Reply: Decodable>(_ type: Reply.Type, from url: URL) async throws -> Reply {
    var request = URLRequest(url: url, timeoutInterval: Self.timeoutSeconds)
    request.setValue("application/json", forHTTPHeaderField: "Accept")

    do {
      let (body, response) = try await URLSession.shared.data(for: request)
      if let response = response as? HTTPURLResponse, response.statusCode != Self.successStatus {
        throw Failure(description: "The server answered HTTP \(response.statusCode).")
      }
      return try JSONDecoder().decode(type, from: body)
    } catch is DecodingError {
      throw Failure(description: "The server's reply is not what the joke API sends.")
    } catch let error as URLError {
      throw Failure(description: error.localizedDescription)
    }
  }
}
