import Core
import Harness
import Testing

/// The weather, from a stand-in for its providers.
struct WeatherTests {
  private static let places: JSON = [
    "results": [
      [
        "name": "Springfield", "admin1": "Illinois", "country_code": "US",
        "latitude": 39, "longitude": -89,
      ],
      [
        "name": "Springfield", "admin1": "Oregon", "country_code": "US",
        "latitude": 44, "longitude": -123,
      ],
    ]
  ]

  private static let sixMidnights: [Int] = (0..<6).map { day in
    let christmas2026 = 1_798_156_800
    let secondsInADay = 86400
    return christmas2026 + day * secondsInADay
  }

  /// It lacks the felt temperature and one day's maximum.
  private static let forecast: JSON = [
    "current": [
      "temperature_2m": .double(7.5),
      "weather_code": 3,
      "wind_speed_10m": 12,
      "wind_direction_10m": 200,
    ],
    "daily": [
      "time": sixMidnights.json,
      "temperature_2m_max": [9, 8, .null, 6, 5, 4],
      "temperature_2m_min": [1, 2, 3, 4, 5, 6],
    ],
  ]

  enum BadReply: CaseIterable {
    case loginPage
    case cutOff
    case empty
    case huge

    var body: String {
      switch self {
      case .loginPage: "<html>Log in</html>"
      case .cutOff: #"{"daily":"#
      case .empty: "{}"
      case .huge: String(repeating: " ", count: 3.mebibytes)
      }
    }
  }

  let server: WebServer
  let sandbox: Sandbox
  /// The defaults name public hosts, so every configuration here begins with this.
  let localConfig: String

  init() throws {
    server = try WebServer { request in
      let reply = request.target.contains("search") ? Self.places : Self.forecast
      return .send(200, reply.description)
    }
    localConfig = "[weather]\nurl = \(server.url)\ngeocoding_url = \(server.url)\n"
    sandbox = try Sandbox(config: localConfig)
  }

  @Test func nothingIsFetchedWithoutAPlace() throws {
    let errors = try sandbox.ctl("weather", status: 1).errors
    #expect(errors.hasPrefix("ctl: No place is set."))
    #expect(server.requests.isEmpty)
  }

  @Test func aNameIsEscapedInTheSearch() throws {
    try sandbox.ctl("weather", "Springfield &x=1")
    let search = try #require(server.requests.first)
    #expect(search.target.contains("name=Springfield%20%26x%3D1&"))
  }

  @Test func anAmbiguousNameSaysWhatWasChosenAndHowToPickAnother() throws {
    let output = try sandbox.ctl("weather", "Springfield").output
    #expect(output.contains("🇺🇸 Springfield, Illinois"))
    #expect(output.contains("latitude=44 longitude=-123"))
  }

  @Test func theReportHasDashesForGapsAndCreditsTheProvider() throws {
    let output = try sandbox.ctl("weather", "Springfield").output
    #expect(output.contains("Overcast, 8°C, feels like –, wind SSW 12 km/h"))
    #expect(output.contains("3 to –"))
    #expect(output.contains("Open-Meteo.com"))
  }

  @Test func theJSONHasExactFiguresForFiveDays() throws {
    try sandbox.ctl("weather", "Springfield")

    let weather = try sandbox.ctl("weather", "--json").json

    #expect(weather["current"]["temperature"] == .double(7.5))
    let maxima = weather["days"].array?.map { $0["maximum"] }
    #expect(maxima == [9, 8, .null, 6, 5])
  }

  @Test func theBarShowsTheSkyAndTheTemperature() throws {
    try sandbox.ctl("weather", "Springfield")
    let output = try sandbox.ctl("bar", "weather", "--once").output
    #expect(output == "☁️ 8°C\n")
  }

  @Test func theDayShowsTheWeatherWithItsCredit() throws {
    try sandbox.ctl("weather", "Springfield")
    let output = try sandbox.ctl().output
    #expect(output.contains("Springfield: ☁️ Overcast, 8°C"))
    #expect(output.contains("Weather data by Open-Meteo.com"))
  }

  @Test func theLiveViewShowsTheWeatherWhenItComes() throws {
    let terminal = try TmuxTerminal(in: sandbox)
    try terminal.enter("ctl live")
    try terminal.waitFor("Fast: idle")

    try sandbox.ctl("weather", "Springfield")

    try terminal.waitFor("Springfield: ☁️ Overcast, 8°C")
    #expect(try terminal.screen.contains("Weather data by Open-Meteo.com"))
  }

  @Test func changingTheUnitsFetchesAgain() throws {
    try sandbox.ctl("weather", "Springfield")

    try sandbox.configure(localConfig + "units = imperial")

    try sandbox.waitFor("/weather/units", toBe: "imperial")
    try eventually(contains: "fahrenheit") { server.requests.last?.target }
  }

  @Test(arguments: BadReply.allCases)
  func theLastGoodReadingOutlivesABadReply(reply: BadReply) throws {
    try sandbox.ctl("weather", "Springfield")
    server.answer { _ in .send(200, reply.body) }

    let output = try sandbox.ctl("weather", "--refresh").output
    #expect(output.contains("The last refresh failed"))

    try sandbox.restart()
    let weather = try sandbox.ctl("weather", "--json").json
    #expect(weather["current"]["temperature"] == .double(7.5))
    let report = try sandbox.ctl("doctor", status: 1).output
    #expect(report.contains("weather"))
  }

  @Test func changingThePlaceCancelsTheOldRequest() throws {
    server.answer { request in
      if request.target.contains("latitude=1&") { return .hang }
      return .send(200, Self.forecast.description)
    }
    try sandbox.ctl("send", "weather.place", "latitude=1", "longitude=1")
    try eventually(equals: 1) { server.requests.count }

    try sandbox.ctl("send", "weather.place", "latitude=2.5", "longitude=-2")

    try sandbox.waitFor("/weather/place/name", toBe: "2.5, -2")
    // Each request has a thread, which ends with it.
    try eventually(equals: 1) { try sandbox.daemon.figure("Threads") }
  }

  @Test func accuWeathersKeyDoesNotFollowARedirect() throws {
    let otherHost = try WebServer { request in
      .send(200, Self.accuWeatherReply(to: request.target).description)
    }
    server.answer { request in
      .send(302, "", headers: ["Location: http://localhost:\(otherHost.port)\(request.target)"])
    }
    try sandbox.configure(localConfig + "provider = accuweather\nkey = s3cret")

    try sandbox.send(["action": "weather.place", "latitude": 47, "longitude": 7])

    try sandbox.waitFor("/weather/current/temperature", toBe: 2)
    try sandbox.waitFor("/weather/place/name", toBe: "Bern")
    let authorizations = Set(server.requests.map { $0.headers["authorization"] })
    #expect(authorizations == ["Bearer s3cret"])
    let redirected = String(describing: otherHost.requests)
    #expect(!redirected.contains("s3cret"))
  }

  private static func accuWeatherReply(to target: String) -> JSON {
    if target.contains("geoposition") {
      return ["Key": "7", "LocalizedName": "Bern"]
    }
    if target.contains("5day/7") {
      let temperature: JSON = ["Maximum": ["Value": 3]]
      let day: JSON = ["Date": "2026-12-25T07:00:00+01:00", "Temperature": temperature]
      return ["DailyForecasts": [day]]
    }
    let currentConditions: JSON = ["Temperature": ["Metric": ["Value": 2]]]
    return [currentConditions]
  }
}
