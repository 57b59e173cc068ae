import Client
import Core

/// A bar that shows the latest weight, with its trend and the readings before it as the tooltip.
struct WeightTopic: BarTopic {
  private static let listedInTooltip: Int = 7

  static let name: String = Quantity.weight.rawValue
  static let pointer: String = "/measurements"
  static let placeholders: KeyValuePairs<String, String> = [
    "weight": "the latest, with its unit",
    "trend": "the smoothed weight",
    "day": "when it was measured",
  ]

  let options: BarOptions

  func fetch(from connection: Connection, timeout: Duration) throws -> BarView {
    let readings = try connection.ask(
      .measurements(of: Self.name, limit: Self.listedInTooltip), timeout: timeout)
    guard let latest = readings.last else {
      let advice = "Add one, as in \"ctl weight 81.4\"."
      return { _ in BarContent(text: "no weight", tooltip: [advice], mood: .idle) }
    }
    let query = TypedQuery.trend(of: Self.name, unit: nil, from: readings[0].local.day, to: nil)
    let smoothed = try connection.ask(query, timeout: timeout)
    let unit = smoothed.unit
    let trend = smoothed.latestText
    return { wording in
      let values = [
        "weight": latest.amount.text(in: unit), "trend": trend ?? "–",
        "day": wording.day(latest.local.day),
      ]
      let filled = options.template?.fill { values[$0] ?? "" }
      var tooltip = readings.reversed().map {
        "\($0.amount.text(in: unit)), \(wording.time($0.local))"
      }
      if let trend { tooltip.insert("Trend: \(trend)", at: 0) }
      return BarContent(
        text: filled ?? latest.amount.text(in: unit), tooltip: tooltip, mood: .running)
    }
  }
}
