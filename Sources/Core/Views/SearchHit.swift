/// A record of any kind that a search has found.
package struct SearchHit: Fielded {
  package enum Kind: String, Coded, CaseIterable {
    case todos
    case entries
    case history
    case measurements
  }

  package static let blank = SearchHit(kind: .todos, id: "", number: 0, title: "", time: .epoch)
  package static let fields: [Field<SearchHit>] =
    [
      Field("kind", \.kind), Field("id", \.id), Field("number", \.number), Field("title", \.title),
      Field("at", \.time), Field("tags", \.tags), Field("timer", \.timer, sparse: true),
    ] + Field.inlining(\.excerpt)

  package var kind: Kind
  package var id: String
  package var number: Int
  /// What it is, as in "Completed to-do".
  package var title: String
  /// When it was written, completed, added or measured. A fast has its end, and other runs their start.
  package var time: Moment
  package var tags: [String] = []
  /// For a record of the history.
  var timer: String?
  package var excerpt = Excerpt.blank
}

extension Moment {
  fileprivate static let epoch = Moment(Instant(seconds: 0), offset: nil)
}

/// The `search` query.
struct SearchQuestion: StateQuestion {
  static let query = Query(
    "search",
    summary: """
      The latest to-dos, entries, and notes of runs and readings that match, oldest first. Each has \
      its `kind` and its matching `lines`.
      """,
    parameters: Search.parameters + [DayRange.from, DayRange.to, Parameter.limit]
      + Viewpoint.parameters
  ) { arguments in
    try SearchQuestion(
      search: Search(arguments), days: DayRange(arguments), limit: arguments[.limit] ?? .max,
      viewpoint: Viewpoint(arguments))
  }

  let search: Search
  let days: DayRange
  let limit: Int
  let viewpoint: Viewpoint

  func answer(from state: State, at stamp: Stamp) -> [SearchHit] {
    let zone = stamp.zone
    let found =
      matches(in: state.todos, zone) + matches(in: state.entries, zone)
      + matches(in: state.history, zone) + matches(in: state.measurements, zone)
    let oldestFirst = found.sorted { first, second in
      (first.hit.time.instant, first.hit.number) < (second.hit.time.instant, second.hit.number)
    }
    return oldestFirst.suffix(limit).map { found, record in
      var hit = found
      hit.excerpt = record.excerpt(finding: search.words)
      return hit
    }
  }

  private func matches(in records: Records<some Searchable>, _ zone: Zone)
    -> [(hit: SearchHit, record: any Searchable)]
  {
    records.compactMap { record in
      let text = record.searchedText
      let tags = record.searchedTags
      guard !text.isEmpty || !tags.isEmpty, search.matches(tags: tags, text: text) else {
        return nil
      }
      let hit = record.hit(in: zone)
      return days.contains(hit.time.local(in: zone).day) ? (hit, record) : nil
    }
  }
}

/// A kind of record that has the user's words in it.
private protocol Searchable {
  var searchedText: String { get }
  var searchedTags: [String] { get }

  /// It has no excerpt yet.
  func hit(in zone: Zone) -> SearchHit
  func excerpt(finding words: [SearchWord]) -> Excerpt
}

extension Searchable {
  fileprivate func excerpt(finding words: [SearchWord]) -> Excerpt {
    Excerpt(of: searchedText, finding: words)
  }
}

extension Item: Searchable {
  fileprivate var searchedTags: [String] { tags }

  fileprivate func hit(in zone: Zone) -> SearchHit {
    SearchHit(
      kind: .todos, id: id, number: number, title: completed ? "Completed to-do" : "To-do",
      time: zone.moment(completedAt ?? created), tags: tags)
  }

  /// A note says little without its to-do, so the text's first line is always there.
  fileprivate func excerpt(finding words: [SearchWord]) -> Excerpt {
    var excerpt = Excerpt(of: searchedText, finding: words)
    guard !words.contains(where: { word in word.occurs(in: text) }), !words.isEmpty else {
      return excerpt
    }
    excerpt.lines = Excerpt(of: text, finding: []).lines + excerpt.lines
    excerpt.otherLineCount -= 1
    return excerpt
  }
}

extension Entry: Searchable {
  fileprivate var searchedTags: [String] { tags }

  fileprivate func hit(in zone: Zone) -> SearchHit {
    SearchHit(
      kind: .entries, id: id, number: number, title: "Entry", time: Moment(at, offset: offset),
      tags: tags)
  }
}

extension Fast: Searchable {
  fileprivate var searchedText: String { note ?? "" }
  fileprivate var searchedTags: [String] { tags }

  fileprivate func hit(in zone: Zone) -> SearchHit {
    let noun = isTracked ? "Tracked time" : timer.sentenceCased
    return SearchHit(
      kind: .history, id: id, number: number, title: noun, time: isFast ? endMoment : startMoment,
      tags: tags, timer: timer)
  }
}

extension Reading: Searchable {
  fileprivate var searchedText: String { note ?? "" }
  fileprivate var searchedTags: [String] { [] }

  fileprivate func hit(in zone: Zone) -> SearchHit {
    SearchHit(
      kind: .measurements, id: id, number: number, title: kind.sentenceCased,
      time: Moment(at, offset: offset))
  }
}
