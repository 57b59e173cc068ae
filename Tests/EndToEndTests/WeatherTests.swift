import Core
import Harness
import Testing

struct WeatherTests {
  private static let places: JSON = [
    "results": [
      [
        "name": "Springfield", "admin1": "Illinois", "country_code": "US", "latitude": 39,
        "longitude": -89,
      ],
      [
        "name": "Springfield", "admin1": "Oregon", "country_code": "US", "latitude": 44,
        "longitude": -123,
      ],
    ]
  ]
  private static let forecast: JSON = [
    "current": [
      "temperature_2m": .double(7.5), "weather_code": 3, "wind_speed_10m": 12,
      "wind_direction_10m": 200,
    ],
    "daily": [
      "time": (0..<6).map { 1_798_156_800 + $0 * 86400 }.json,
      "temperature_2m_max": [9, 8, .null, 6, 5, 4],
      "temperature_2m_min": [1, 2, 3, 4, 5, 6],
    ],
  ]

  let server: WebServer
  let sandbox: Sandbox

  init() throws {
    server = try WebServer {
      .send(200, ($0.target.contains("search") ? Self.places : Self.forecast).description)
    }
    sandbox = try Sandbox(config: "[weather]\nurl = \(server.url)\ngeocoding_url = \(server.url)")
  }

  @Test func anAmbiguousNameSaysWhatWasChosenAndHowToPickAnother() throws {
    try sandbox.ctl("weather", status: 1)
    #expect(server.requests.isEmpty)
    let output = try sandbox.ctl("weather", "Springfield &x=1").output
    #expect(server.requests[0].target.contains("name=Springfield%20%26x%3D1&"))
    for part in [
      "🇺🇸 Springfield, Illinois", "Overcast, 8°C, feels like –, wind SSW 12 km/h", "3 to –",
      "latitude=44 longitude=-123", "Open-Meteo.com",
    ] {
      #expect(output.contains(part))
    }
    let json = try sandbox.ctl("weather", "--json").json
    #expect(
      json["current"]["temperature"] == .double(7.5)
        && json["days"].array?.map { $0["maximum"] } == [9, 8, .null, 6, 5])
    #expect(try sandbox.ctl("bar", "weather", "--once").output == "☁️ 8°C\n")
    try sandbox.configure("[weather]\nurl = \(server.url)\nunits = imperial")
    try eventually {
      try sandbox.get("/weather/units") == "imperial"
        && server.requests.last?.target.contains("fahrenheit") == true
    }
  }

  @Test(arguments: ["<html>Log in</html>", "{\"daily\":", "{}", "huge"])
  func theLastGoodReadingOutlivesABadReply(
    body: String
  ) throws {
    try sandbox.ctl("weather", "Springfield")
    server.answer { _ in .send(200, body == "huge" ? String(repeating: " ", count: 3 << 20) : body)
    }
    #expect(try sandbox.ctl("weather", "--refresh").output.contains("The last refresh failed"))
    try sandbox.restart()
    #expect(try sandbox.ctl("weather", "--json").json["current"]["temperature"] == .double(7.5))
    try sandbox.ctl("doctor", status: 1)
  }

  @Test func changingThePlaceCancelsTheOldRequest() throws {
    server.answer {
      $0.target.contains("latitude=1&") ? .hang : .send(200, Self.forecast.description)
    }
    try sandbox.ctl("send", "weather.place", "latitude=1", "longitude=1")
    try eventually { server.requests.count == 1 }
    try sandbox.ctl("send", "weather.place", "latitude=2.5", "longitude=-2")
    try eventually {
      try sandbox.get("/weather/place/name") == "2.5, -2" && sandbox.daemon.figure("Threads") == 1
    }
  }

  @Test func accuWeathersKeyDoesNotFollowARedirect() throws {
    let other = try WebServer { request in
      let day: JSON = [
        "Date": "2026-12-25T07:00:00+01:00", "Temperature": ["Maximum": ["Value": 3]],
      ]
      let reply: JSON =
        request.target.contains("geoposition")
        ? ["Key": "7", "LocalizedName": "Bern"]
        : request.target.contains("5day/7")
          ? ["DailyForecasts": [day]] : [["Temperature": ["Metric": ["Value": 2]]]]
      return .send(200, reply.description)
    }
    server.answer {
      .send(302, "", headers: ["Location: http://localhost:\(other.port)\($0.target)"])
    }
    try sandbox.configure("[weather]\nprovider = accuweather\nkey = s3cret\nurl = \(server.url)")
    try sandbox.send(["action": "weather.place", "latitude": 47, "longitude": 7])
    try eventually {
      try sandbox.get("/weather/current/temperature") == 2
        && sandbox.get("/weather/place/name") == "Bern"
    }
    #expect(
      server.requests.allSatisfy { $0.headers["authorization"] == "Bearer s3cret" }
        && !"\(other.requests)".contains("s3cret"))
  }
}
