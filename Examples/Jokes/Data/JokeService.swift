import Foundation
import FoundationNetworking

/// The API of api.chucknorris.io.
struct JokeService: Sendable {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private struct JokeReply: Decodable {
    let value: String
  }

  let base: URL

  var repository: JokeRepository {
    JokeRepository(
      categories: { try await get(base.appending(path: "jokes/categories")) },
      randomJoke: { category in
        let url = base.appending(path: "jokes/random").appending(queryItems: [
          URLQueryItem(name: "category", value: category)
        ])
        let reply: JokeReply = try await get(url)
        return Joke(text: reply.value)
      })
  }

  private func get<Reply: Decodable>(_ url: URL) async throws -> Reply {
    var request = URLRequest(url: url, timeoutInterval: 15)
    request.setValue("application/json", forHTTPHeaderField: "Accept")
    do {
      let (data, response) = try await URLSession.shared.data(for: request)
      if let status = (response as? HTTPURLResponse)?.statusCode, status != 200 {
        throw Failure(description: "The server answered HTTP \(status).")
      }
      return try JSONDecoder().decode(Reply.self, from: data)
    } catch is DecodingError {
      throw Failure(description: "The server's reply is not what the joke API sends.")
    } catch let error as URLError {
      throw Failure(description: error.localizedDescription)
    }
  }
}
