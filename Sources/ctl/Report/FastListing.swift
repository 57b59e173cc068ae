import Client
import Core

/// The report's table of fasts, latest first, each with the weight on the day that it ended.
///
/// Notes and journal entries are the only text in the report that users wrote, and both go through
/// `markup(for:)`.
struct FastListing {
  let period: Report
  let wording: Wording

  var html: String {
    let weights = Dictionary(uniqueKeysWithValues: period.weights.days.map { ($0.day, $0.value) })
    let titles = ["Start", "End", "Length", "Goal"] + (weights.isEmpty ? [] : ["Weight"])
    let header = (titles + ["Notes and journal"]).map { "<th>\($0)</th>" }.joined()
    let rows = period.history.finished.reversed().map { row(for: $0, weights: weights) }
    return """
      <table class="fasts" style="--figures: \(titles.count - 2)">
      <tr>\(header)</tr>
      \(rows.joined(separator: "\n"))
      </table>
      """
  }

  private func row(for record: Client.History.Finished, weights: [Day: Double]) -> String {
    let fast = record.fast
    var cells = [
      wording.stamp(fast.startMoment), wording.stamp(fast.endMoment), Length.figure(fast.length),
      fast.goalText,
    ]
    if !weights.isEmpty {
      let weight = weights[fast.localEnd.day].map { Amount($0, unit: period.weights.unit) }
      cells.append(weight?.roughText ?? "")
    }

    var notes: [String] = []
    if let note = fast.note { notes.append(Self.markup(for: note)) }
    for entry in record.entries {
      notes.append("<small>\(wording.clock(entry.local))</small> \(Self.markup(for: entry.text))")
    }
    cells.append(notes.map { "<div dir=\"auto\">\($0)</div>" }.joined())
    return "<tr>" + cells.map { "<td>\($0)</td>" }.joined() + "</tr>"
  }

  private static func markup(for text: String) -> String {
    text.lines.map(\.sanitized.escapingMarkup).joined(separator: "<br>")
  }
}
