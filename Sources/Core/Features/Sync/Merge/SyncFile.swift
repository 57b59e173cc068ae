/// What one file in the target holds, before it is encrypted.
///
/// It is lines of JSON: a head, and then a line for each record. `docs/sync-format.md` describes
/// it, and files that were written by a release must stay readable for good.
package struct SyncFile: Sendable {
  /// The machine that wrote it, and any others whose word it passes on.
  package var machines: [Machine] = []
  /// The names of files that may have gone, because this one has all that they had.
  package var replaces: [String] = []
  package var replica: Replica = Replica()

  package init(machines: [Machine] = [], replaces: [String] = [], replica: Replica = Replica()) {
    self.machines = machines
    self.replaces = replaces
    self.replica = replica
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
    var output = head.line
    for (key, record) in replica.sorted {
      record.json(key: key).write(to: &output)
      output.append(.newline)
    }
    return output
  }
}
