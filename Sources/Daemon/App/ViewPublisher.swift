import Core
import Formats

/// Posts a phone's view: the tables that it needs, and then the head that names them.
struct ViewPublisher {
  let relay: Relay
  let pairing: Pairing
  let dependencies: Dependencies

  private var files: DeviceFiles { dependencies.deviceFiles }

  func publish(_ publication: Publication, of job: PhoneJob) async throws -> Publication.Outcome {
    let stamp = dependencies.stamp()
    var posted = files.postedTables(of: pairing)
    var (view, post) = try await dependencies.inBackground { [posted, key = relay.key] in
      let view = try job.view(at: stamp)
      return (view, try ViewPost(of: view, postedBefore: posted, key: key))
    }
    if publication.checksTables, !publication.isBeforeAlert { try await noteLostTables(in: &post) }

    let messagesLeft = try await relay.ntfy.messagesLeft()
    let tables = post.tablesToPost
    // A check of the tables that finds them all there may leave the head as it is.
    if tables.isEmpty, let head = try currentHead(like: post.head(withNewTables: true)) {
      let isWhole = !(publication.checksTables && publication.isBeforeAlert)
      return Publication.Outcome(head: head, isWhole: isWhole, messagesLeft: messagesLeft)
    }

    let newTables = publication.isBeforeAlert ? [] : tables
    let letters = try newTables.map { table in
      try relay.key.seal(table.contents, as: table.letter)
    }
    let cost = letters.flatMap(\.pieces).count + 1
    let isAffordable = (messagesLeft ?? .max) - cost >= Limit.reservedMessages
    guard isAffordable || publication.isBeforeAlert else {
      return Publication.Outcome(head: nil, isWhole: false, messagesLeft: messagesLeft)
    }
    // Each is noted at once, so that a failure or a suspend does not have it posted again.
    for (table, letter) in zip(newTables, letters) {
      try await relay.post(letter, to: relay.key.tableTopic)
      posted = posted.with(table.name, table.rows)
      try files.store(postedTables: posted, for: pairing)
    }
    let head = try await postHead(
      post.head(withNewTables: !publication.isBeforeAlert), acknowledging: view.head.counters)
    let leavesWork = publication.isBeforeAlert && (publication.checksTables || !tables.isEmpty)
    return Publication.Outcome(
      head: head, isWhole: !leavesWork, messagesLeft: messagesLeft.map { left in left - cost })
  }

  /// Replaces the view with a head that has the page erase its copy.
  func postFarewell() async throws {
    try await postHead(["isUnpaired": true], acknowledging: Keyed())
    try await relay.withdrawTables()
  }

  /// Tables are left to expire, since the page keeps them. They are posted again only on demand.
  private func noteLostTables(in post: inout ViewPost) async throws {
    let found = try await relay.letters(in: relay.key.tableTopic)
    post.postAnew { letter, digest in
      relay.key.open(found[letter], by: .daemon)?["digest"].string == digest
    }
  }

  /// The head that the last look found, if it is the latest, says the same, and is recent.
  private func currentHead(like wanted: JSON) throws -> (sequence: Int, at: Instant)? {
    guard let last = try files.contents(of: pairing).lastHead,
      last.sequence == pairing.device?.headSequence,
      last.digest == wanted.digest, abs(dependencies.stamp().now - last.at) < Device.heartbeat
    else { return nil }
    return (last.sequence, last.at)
  }

  /// What it acknowledges is on the disk first, outside the database, since the page then drops it.
  @discardableResult
  private func postHead(_ head: JSON, acknowledging counters: Keyed<Int>) async throws
    -> (sequence: Int, at: Instant)
  {
    let stamp = dependencies.stamp()
    var contents = try files.contents(of: pairing)
    // The clock keeps it rising even if this file is put back from a copy of the data folder.
    let sequence = max((contents.lastHead?.sequence ?? 0) + 1, stamp.milliseconds)
    contents.lastHead = DeviceFiles.PostedHead(
      sequence: sequence, at: stamp.now, digest: head.digest)
    contents.device.acknowledged.rows += counters.rows
    try files.store(contents, for: pairing)

    let dated = head.merging(["sequence": sequence.json, "at": stamp.now.json])
    try await relay.post(relay.key.seal(dated, as: Letter.head), to: relay.mailTopic)
    return (sequence, stamp.now)
  }
}
