import Client
import Core
import Harness
import Testing

/// Every service is a server on loopback that never answers, so each job stays as its call left it.
struct ClientServiceCallTests {
  let server: WebServer
  let sandbox: Sandbox
  let client: Client

  init() throws {
    server = try WebServer { _ in .hang }
    sandbox = try Sandbox(
      config: """
        [weather]
        url = \(server.url)
        geocoding_url = \(server.url)
        [share]
        url = \(server.url)/friends
        [cloud]
        url = \(server.url)/vigil/
        """)
    client = Client(socket: sandbox.socket)
  }

  @Test func shareBeginsToTellFriends() async throws {
    try await client.send(.start("tea", goal: .seconds(Length.hour)))
    let timer = try await client.send(.share("tea")).value
    #expect(timer.name == "tea")
    #expect(timer.sharingStatus == .uploading)
  }

  @Test func aPlaceCanBeSetByName() async throws {
    let weather = try await client.send(.setWeatherPlace("Bern")).value
    #expect(weather["asked"]["name"] == "Bern")
  }

  @Test func aPlaceCanBeSetByCoordinates() async throws {
    let call = Call.setWeatherPlace(latitude: 46.5, longitude: -7, name: "Hut")
    let place = try await client.send(call).value["asked"]
    #expect(place["name"] == "Hut")
    #expect(place["latitude"].double == 46.5)
    #expect(place["longitude"].double == -7)
  }

  @Test func refreshWeatherFetchesAgainAfterAFailure() async throws {
    server.answer { _ in .send(404, "") }
    try await client.send(.setWeatherPlace("Bern"))
    try eventually { try sandbox.get("/weather/status") == "failed" }
    #expect(try await client.send(.refreshWeather).value["status"] == "loading")
  }

  @Test func storeInCloudBeginsAnUpload() async throws {
    try await client.send(.addTodo("Salt"))
    #expect(try await client.send(.storeInCloud).value["status"] == "storing")
  }

  @Test func restoreFromCloudBeginsADownload() async throws {
    #expect(try await client.send(.restoreFromCloud).value["status"] == "restoring")
  }
}
