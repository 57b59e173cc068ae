/// An import's note on a record whose times have no zone in its file, or to which earlier releases
/// gave another id.
///
/// A zoneless record's id comes from the clock times as they are written, so it is the same in every
/// zone. Releases 1 and 2 took it from the instants that those times were in the importer's zone.
/// The note has what it takes to find a record that they imported, in this zone or in another.
/// It travels as a member of the record, and is never stored.
package struct ZonelessRow: Sendable, Fielded {
  package static let member: String = "zoneless"
  package static let blank: ZonelessRow = ZonelessRow(formerID: "")
  package static let fields: [Field<ZonelessRow>] = [
    Field("formerID", \.formerID, required: true),
    Field("formerText", \.formerText, sparse: true),
    Field("earlierTwins", \.earlierTwins, sparse: true),
    Field("formerLength", \.formerLength, sparse: true),
  ]

  /// The id that those releases gave it in the importer's zone.
  package var formerID: String
  /// For an entry: the text that they took its id from, if that is not its own.
  package var formerText: String?
  /// For an entry: how many rows above it have the same time and that text.
  package var earlierTwins: Int = 0
  /// For a fast: the seconds that they took its id from, if that is not its own length.
  package var formerLength: Int?

  package init(formerID: String) {
    self.formerID = formerID
  }
}

/// Seconds east of UTC where a record starts and where it ends. One with a single time has it twice.
package struct UTCOffsets: Hashable, Comparable {
  package let start: Int
  package let end: Int

  package init(start: Int, end: Int) {
    self.start = start
    self.end = end
  }

  package static func < (first: UTCOffsets, second: UTCOffsets) -> Bool {
    first.start == second.start ? first.end < second.end : first.start < second.start
  }
}

/// A kind that files can give in clock times alone.
package protocol ClockTimed: Numbered {
  var id: String { get set }
  var offsets: UTCOffsets { get }

  /// The record as its row would have been read where clocks had these offsets.
  func reread(at offsets: UTCOffsets) -> [Self]
  /// The id that releases 1 and 2 gave a row that they read as this record.
  func formerID(_ row: ZonelessRow) -> String
  /// The stored records that are within a minute of it.
  func neighbours(in stored: Records<Self>) -> [Self]
}

extension ClockTimed {
  fileprivate func with(id: String) -> Self {
    var copy = self
    copy.id = id
    return copy
  }
}

extension MergeSource {
  /// The records, with each zoneless one that is stored already as it was read at that time: in
  /// that import's zone, and under that import's id. The merge then knows it as it does any other.
  package func rereading<Kind: ClockTimed>(_ records: [Kind], asIn state: State) -> [Kind] {
    guard !zonelessRows.isEmpty, !state.records(Kind.self).isEmpty else { return records }
    let imports = EarlierImports(of: records, in: state)
    return records.map { record in
      zonelessRows[record.id].flatMap { imports.version(of: record, $0) } ?? record
    }
  }
}

/// Finds the zoneless rows of a file among the stored records.
private struct EarlierImports<Kind: ClockTimed> {
  private let state: State
  private let incomingIDs: Set<String>
  /// An earlier import's zone has left its offsets on the records.
  private let offsetsInUse: [UTCOffsets]

  init(of incoming: [Kind], in state: State) {
    self.state = state
    incomingIDs = Set(incoming.map(\.id))
    offsetsInUse = Set(state.records(Kind.self).lazy.map(\.offsets)).sorted()
  }

  func version(of record: Kind, _ row: ZonelessRow) -> Kind? {
    let stored = state.records(Kind.self)
    if let namesake = stored[record.id] {
      return record.reread(at: namesake.offsets).first { !$0.differs(from: namesake) }
    }
    let former = record.with(id: row.formerID)
    if match(byIDOf: former) != nil { return former }

    for offsets in offsetsInUse where offsets != record.offsets {
      // The offsets must agree, since 08:00 at +02:00 is also another row's 07:00 at +01:00.
      func isInThatZone(_ match: Kind?) -> Bool { match?.offsets.start == offsets.start }

      for moved in record.reread(at: offsets) {
        let former = moved.with(id: moved.formerID(row))
        if isInThatZone(match(byIDOf: former)) { return former }
        let lookalike = moved.neighbours(in: stored).first { neighbour in
          neighbour.fingerprint == moved.fingerprint || !moved.differs(from: neighbour)
        }
        if isInThatZone(match(byIDOf: moved) ?? lookalike) { return moved }
      }
    }
    return nil
  }

  /// The stored record that has its id, or that an earlier import matched it with.
  private func match(byIDOf record: Kind) -> Kind? {
    // A record that another row of the file stands for is not this row's.
    let namesake = incomingIDs.contains(record.id) ? nil : state.records(Kind.self)[record.id]
    return namesake ?? state.pastMatch(of: record)
  }
}

extension Instant {
  /// The seconds from a minute before it to a minute after it.
  package var minuteAround: ClosedRange<Int> {
    (seconds - Length.minute)...(seconds + Length.minute)
  }
}
