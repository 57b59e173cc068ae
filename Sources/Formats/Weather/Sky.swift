/// The kinds of weather that have a symbol. Each provider's codes are sorted into these.
enum Sky: String {
  case sun = "🌞"
  case moon = "🌙"
  case partlyCloudy = "⛅"
  case cloudy = "☁️"
  case fog = "🌁"
  case rain = "☔"
  case snow = "⛄"
  case thunder = "⚡"
  case wind = "💨"

  var symbol: String { rawValue }
}
