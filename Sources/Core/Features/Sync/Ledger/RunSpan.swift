/// The `span` field of a run: its start, its end and their offsets. `MendingSpans.swift` combines
/// those that two machines have written.
///
/// A fast is in the ledger from its start on, under the id that its history record will have.
struct RunSpan {
  /// Of spans that were written without knowledge of each other, the later stage stands. So a
  /// fast that was finished on one machine is not lost by cancelling it on another.
  enum Stage: Comparable {
    case running
    case cancelled
    case finished
    /// The user has corrected its times since it finished.
    case corrected
  }

  /// The raw value is its member in the span.
  enum Bound: String, CaseIterable {
    case start
    case end

    /// The field that says that the user has corrected it.
    var correction: String { self == .start ? SyncField.correctedStart : SyncField.correctedEnd }
  }

  static let cancelled: RunSpan = RunSpan([cancelledMember: true])

  private static let cancelledMember: String = "cancelled"
  private static let correctedMember: String = "corrected"

  let json: JSON

  init(_ json: JSON) {
    self.json = json
  }

  var stage: Stage {
    if json[Self.cancelledMember] == true { return .cancelled }
    if json["end"].isNull { return .running }
    return json[Self.correctedMember] == true ? .corrected : .finished
  }

  var hasEnd: Bool { stage >= .finished }
  var asCorrected: RunSpan { RunSpan(json.with(Self.correctedMember, true)) }

  var start: Instant? { try? Instant(json: json["start"]) }
  var end: Instant? { try? Instant(json: json["end"]) }

  /// It counts as cancelled, so that no timer shows it, and keeps its start.
  var isUnfinished: Bool { stage == .cancelled && start != nil }
  var asUnfinished: RunSpan { RunSpan(asRunning.json.with(Self.cancelledMember, true)) }
  var asRunning: RunSpan { RunSpan([:]).taking(.start, from: self) }

  subscript(bound: Bound) -> JSON { json[bound.rawValue] }

  /// The same span with the other's start, or with its end.
  func taking(_ bound: Bound, from other: RunSpan) -> RunSpan {
    var combined = json
    for member in [bound.rawValue, bound.rawValue + "Offset"] {
      combined = combined.with(member, other.json.object?[member])
    }
    return RunSpan(combined)
  }

  func hasSameTimes(as other: RunSpan) -> Bool {
    asCorrected.json == other.asCorrected.json
  }

  /// Whether it stands against a span with a later stamp. Of two finishes, the earlier end does.
  func outranks(_ later: RunSpan) -> Bool {
    guard stage == later.stage else { return stage > later.stage }
    // Times are written in UTC, so they sort as text.
    return stage == .finished && json["end"].description < later.json["end"].description
  }
}
