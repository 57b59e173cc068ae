/// What one file in the target holds, before it is encrypted.
///
/// It is lines of JSON: a head, and then a line for each record. `docs/reference/sync-format.md` describes
/// it, and files that were written by a release must stay readable for good.
package struct SyncFile: Sendable {
  /// The machine that wrote it, and any others whose word it passes on.
  package var machines: [Machine] = []
  /// The names of files that may have gone, because this one has all that they had.
  package var replaces: [String] = []
  package var replica: Replica = Replica()
  /// Further records, which are only to be written.
  package var lines = RecordLines()

  package init(machines: [Machine] = [], replaces: [String] = [], replica: Replica = Replica()) {
    self.machines = machines
    self.replaces = replaces
    self.replica = replica
  }

  package init(machines: [Machine] = [], lines: RecordLines) {
    self.machines = machines
    self.lines = lines
  }

  package init(bytes: [UInt8]) throws {
    var lines = bytes.split(separator: .newline)[...]
    let head = try JSON(parsing: lines.popFirst() ?? [])
    machines = try [Machine](json: head["machines"])
    replaces = try [String]?(json: head["replaces"]) ?? []
    for line in lines {
      let json = try JSON(parsing: line)
      guard let key = json["key"].string else { throw json.isNot("a record with a key") }
      replica.merge(try SyncedRecord(json: json), at: key)
    }
  }

  package var bytes: [UInt8] {
    var head: JSON = ["machines": machines.json]
    if !replaces.isEmpty { head = head.with("replaces", replaces.json) }
    var own = RecordLines()
    for (key, record) in replica.sorted {
      own.append(record, at: key)
    }
    var output = head.line
    output.reserveCapacity(output.count + own.bytes.count + lines.bytes.count)
    output += own.bytes
    output += lines.bytes
    return output
  }
}

/// Records as the lines of a file. They take far less memory than a ``Replica`` does.
package struct RecordLines: Sendable {
  private(set) var bytes: [UInt8] = []
  package private(set) var count = 0

  package var isEmpty: Bool { count == 0 }

  /// Adds the part of a record that would be news to `onTarget`, if there is any.
  mutating func append(
    _ record: SyncedRecord, at key: String, besides onTarget: Replica = Replica()
  ) {
    let news = onTarget[key].map(record.subtracting) ?? record
    guard !news.isEmpty else { return }
    news.json(after: JSONObject([("key", key.json)])).write(to: &bytes)
    bytes.append(.newline)
    count += 1
  }
}
