import Client
import Core
import Host
import Posix

extension Subcommand {
  private static let refresh: Option = Option("refresh", nil, "Fetches the weather first.")

  static let weather: Subcommand = Subcommand(
    name: "weather", operands: "[PLACE …]",
    summary: "Shows the weather now and for five days, or sets the place.",
    details: "After a failed refresh it shows the last reading with its age.",
    options: [refresh, .json],
    examples: [
      "ctl weather Berlin", "ctl weather 'Springfield, Oregon'",
      "ctl weather --json | jq .current.temperature",
    ]
  ) { invocation in
    let connection = try Connection()
    let name = invocation.operands.joined(separator: " ").nonEmpty
    let isAsked = name != nil || invocation.has(refresh)
    if isAsked {
      try connection.request(
        Command(name == nil ? "weather.refresh" : "weather.place", ["name": name?.json]).json)
    }
    let json = try connection.settled("/weather", while: ["loading"], seconds: isAsked ? 60 : 2)
    let weather = try Weather(json: json)
    guard weather.updated != nil, name == nil || weather.error == nil else {
      let waiting =
        weather.status == .loading
        ? "The weather is still being fetched. Try again in a moment." : nil
      throw SystemError(
        message: weather.error ?? waiting
          ?? "No place is set. Set one, as in \"ctl weather Berlin\".")
    }
    let wording = Wording.current()
    guard !invocation.has(.json) else {
      return try Terminal.print(
        json.with("age", weather.age(wording).json).with(
          "attribution", weather.provider?.attribution.json))
    }
    try Terminal.print(
      weather.heading(wording) + [""] + weather.table.lines + [""] + weather.footer)
  }
}

extension Weather {
  func age(_ wording: Wording) -> Int { updated.map { max(0, wording.now - $0) } ?? 0 }

  func degrees(_ value: Double?) -> String {
    value.map { "\(Int($0.rounded()))\(units?.degrees ?? "°")" } ?? "–"
  }

  func range(_ low: Double?, _ high: Double?) -> String {
    low == nil && high == nil
      ? "–" : "\(low.map { String(Int($0.rounded())) } ?? "–") to \(degrees(high))"
  }

  func wind(_ conditions: Conditions) -> String {
    let speed = conditions.windSpeed.map {
      "\((($0 * 10).rounded() / 10).json) \(units?.speed ?? "")"
    }
    return [conditions.windDirection, speed].compactMap { $0 }.joined(separator: " ").nonEmpty
      ?? "–"
  }

  func heading(_ wording: Wording, showsAge: Bool = true) -> [String] {
    let now = current ?? .blank
    let age =
      showsAge
      ? " (\(age(wording) < 60 ? "just now" : Length.text(age(wording) / 60 * 60) + " ago"))" : ""
    let lines: [String?] = [
      [place?.flag, place?.title].compactMap { $0 }.joined(separator: " "),
      updated.map { "Updated \(wording.time($0))\(age)" },
      error.map { "The last refresh failed: \($0)" },
      asked.flatMap { status == .loading ? "Looking up \($0.name.quoted)…" : nil },
      "Now: \(now.words), \(degrees(now.temperature)), feels like \(degrees(now.feelsLike)), wind \(wind(now))",
    ]
    return lines.compactMap { $0?.sanitized }
  }

  fileprivate var table: Table {
    var table = Table(["Day", "", "Range", "Feels like", "Wind", "Rain", "Sky"], rightAligned: [5])
    for day in days {
      func half(_ half: Conditions) -> [String] {
        [wind(half), half.rainChance.map { "\(Int($0.rounded()))%" } ?? "–", half.words]
      }
      let name = "\(day.date.weekdayName) \(day.date.parts.day)"
      table.add(
        [
          name, "day", range(day.minimum, day.maximum),
          range(day.feelsLikeMinimum, day.feelsLikeMaximum),
        ]
          + half(day.day))
      table.add(["", "night", "", ""] + half(day.night), style: .dim)
    }
    return table
  }

  fileprivate var footer: [String] {
    let others = alternatives.prefix(5).map {
      "  \($0.title): ctl send weather.place latitude=\($0.latitude.json) longitude=\($0.longitude.json)"
    }
    return
      (others.isEmpty ? [] : ["\(place?.title ?? "") was chosen. To pick another:"] + others + [""])
      + [
        (provider?.attribution ?? "").styled(.dim)
      ]
  }
}

extension Conditions {
  var words: String { [symbol, phrase].compactMap { $0 }.joined(separator: " ").nonEmpty ?? "–" }
}
