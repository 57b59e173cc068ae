import Formats
import Harness
import Testing

@testable import Core

/// Reading an ntfy server's polls.
struct NtfyTests {
  private static let now = Instant(seconds: 1_800_000_000)
  private static let alert = PhoneMessage(
    slot: .alert, title: "Title", body: "Body", dueAt: now + Length.hour)

  @Test func aTapsTimeIsItsDeliveryLessTheDelayAndTheServersLead() throws {
    var poll = TapPoll { _ in false }
    poll.read(try event(["message": "finish", "tags": ["vigil-tap"]], in: Tap.delay))
    #expect(poll.taps(serverLead: 7).map(\.at) == [Self.now - 7])
  }

  @Test(
    arguments: [
      ["message": "finish"], ["message": "wipe", "tags": ["vigil-tap"]],
      ["message": "start now", "tags": ["vigil-tap"]],
      ["message": ["start"], "tags": ["vigil-tap"]],
      ["message": "start", "tags": ["vigil-tap"], "event": "message_delete"],
    ] as [JSON])
  func anythingElseIsNoTap(members: JSON) throws {
    var poll = TapPoll { _ in false }
    poll.read(try event(members, in: Tap.delay))
    #expect(poll.taps(serverLead: 0).isEmpty)
  }

  @Test func aMessageThatWasPostedIsKnownAgain() throws {
    #expect(try held([posted(in: Length.hour)]) == [Self.alert.held])
  }

  @Test func aDeletionEmptiesTheSlot() throws {
    let deletion = try event(["event": "message_delete", "sequence_id": "goal"], in: 0)
    #expect(try held([posted(in: -5), deletion]) == [])
  }

  @Test(arguments: [[Length.hour, Length.hour], [9 * Length.hour]])
  func aDoubledOrLateMessageIsToBeReplaced(delays: [Int]) throws {
    #expect(try held(delays.map(posted(in:))).map(\.digest) == [""])
  }

  private func held(_ events: [NtfyEvent]) -> [HeldMessage] {
    var poll = SlotPoll()
    for event in events {
      poll.read(event)
    }
    return poll.held(at: Self.now, serverLead: 0)
  }

  private func posted(in seconds: Int) throws -> NtfyEvent {
    var random = Seeded(1)
    let posts = NtfyPost(
      server: try PhoneServer(json: "ntfy.example"), topics: NtfyTopics(using: &random))
    return try event(posts.json(of: Self.alert, at: Self.now), in: seconds)
  }

  private func event(_ members: JSON, in seconds: Int) throws -> NtfyEvent {
    let usual: JSON = ["id": "a", "event": "message", "time": (Self.now + seconds).seconds.json]
    return try #require(NtfyEvent(usual.merging(members).bytes[...]))
  }
}

@Suite(.enabled(if: Project.outside != nil))
struct OutsideNtfyTests {
  @Test func everyLineOfARecordedStreamIsRead() throws {
    let lines = try Project.bytes("\(Project.outside ?? "")/ntfy/stream.ndjson")
      .split(separator: .newline)
    #expect(lines.map { NtfyEvent($0)?.isMessage } == [false, true, true, false])
  }
}
