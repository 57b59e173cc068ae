// Finds the words for the stopwatch that were most likely meant as something else.
extension TrackInput {
  /// A clock time has no day. So a slip in one gives almost a day, where this is the most that is guessed.
  private static let longestGuess = 12 * Length.hour

  func mistaken(_ verb: TrackVerb, _ rule: String) -> Refusal {
    Refusal.usage("\(verb.rawValue.quoted) \(rule).").suggesting(
      .parse(.track, "has those words as the label", text: "start \(input.text)"))
  }

  static func refuseSlip(_ word: String) throws {
    // Ordinary words are one slip from the short verbs, such as "step" and "ads".
    let verbs = TrackVerb.allCases.map(\.rawValue)
    guard let verb = verbs.closest(to: word), [verb].hasNearMiss(of: word),
      word.sorted() == verb.sorted() || verb == TrackVerb.resume.rawValue
    else { return }
    throw Refusal.usage("\(word.quoted) may be a slip for \(verb.quoted).").suggesting(
      .parse(.track, "has it as the label", text: "start \(word)"))
  }

  func refuseFields(unusedBy verb: TrackVerb) throws {
    let used: [String] =
      switch verb {
      case .start, .stop, .resume: ["at"]
      case .label, .edit: ["start", "end"]
      case .add, .cancel, .keep: []
      }
    guard let (name, _) = input.fields.values.first(where: { !used.contains($0.name) }) else {
      return
    }
    let advice = used.isEmpty ? "" : " It takes \(used.map(\.quoted).listed("and"))."
    throw Refusal.usage(
      "\(verb.rawValue.quoted) takes no time by the name \(name.quoted).\(advice)")
  }

  func refuseAsImpliedStart(_ text: String) throws {
    guard RunTimeReader.needsRun(text) else { return }
    let start = try input.past.moment(text)
    guard input.stamp.now - start.instant > Self.longestGuess else { return }
    throw Refusal.usage(
      """
      \(text.quoted) would start the run \(input.wording.time(start)). If that is meant, name the \
      day. If it is part of the label, put it after another word.
      """)
  }

  func remarksOnTimeAtEnd(of label: String?) -> [String] {
    let words = label?.words.suffix(DateWords.most) ?? []
    let endings = words.indices.map { first in words[first...].joined(separator: " ") }
    let time = endings.first { text in
      text.utf8.contains(where: \.isDigit) && input.past.namesTime(text)
        && !input.past.isVague(text)
    }
    return time.map { ["\($0.quoted) is part of the label. An earlier start comes first."] } ?? []
  }

  /// In `9:00 5:00` the end would be on the next morning.
  func refuseLongRollover(of run: RunWords) throws {
    guard let start = run.start, let end = run.end, !end.hasPrefix("+"), RunTimeReader.needsRun(end)
    else { return }
    let zone = input.stamp.zone
    let times = try RunTimeReader(now: input.stamp.now, zone: zone).pastRun(start: start, end: end)
    let seconds = times.end.instant - times.start.instant
    guard times.start.local(in: zone).day != times.end.local(in: zone).day,
      seconds > Self.longestGuess
    else { return }
    let length = Length.text(seconds)
    throw Refusal.usage(
      "That would be \(length), into the next day. If that is meant, write the end as +\(length).")
  }

  func refuseTime(asLabel label: String?) throws {
    guard let label, RunTimeReader.needsRun(label) else { return }
    throw Refusal.usage(
      "\(label.quoted) would become the label. Give it as the start or as the end, by that name.")
  }
}
