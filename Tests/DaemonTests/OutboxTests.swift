import Core
import Harness
import Posix
import Testing

@testable import Daemon

/// The place that an outbox keeps for a reply which is still being written.
struct OutboxTests {
  let folder: TemporaryFolder
  let daemonEnd: Descriptor
  let clientEnd: Descriptor
  var outbox = Outbox()

  init() throws {
    folder = try TemporaryFolder()
    let path = folder.path + "/socket"
    let listener = try Descriptor.listen(at: path)
    clientEnd = try Descriptor.connect(to: path)
    daemonEnd = try #require(try listener.accept())
  }

  @Test mutating func whatComesAfterAReservedPlaceWaitsForIt() throws {
    outbox.append(message("first"))
    outbox.reservePlace()
    outbox.append(message("third"))

    #expect(try flushed() == "first ")
    #expect(!outbox.hasBytesToSend)
    #expect(!outbox.isEmpty)

    outbox.fillReservedPlace(with: message("second"))

    #expect(try flushed() == "second third ")
    #expect(outbox.isEmpty)
    #expect(outbox.cost == 0)
  }

  @Test mutating func thePlaceStaysWhenPatchesAreDropped() throws {
    let request = Request(line: Array(#"{"watch":""}"#.utf8)[...], from: .client, in: .vigil)
    guard case .watch(let asked) = try request.kind.get() else { throw HarnessError("No watch.") }
    let watch = Watch(asked, ref: nil)
    outbox.append(message("patch"), patchFor: watch)
    outbox.reservePlace()
    outbox.append(message("patch"), patchFor: watch)

    outbox.dropPatches()
    outbox.fillReservedPlace(with: message("reply"))

    #expect(try flushed() == "reply ")
    #expect(watch.isBehind)
  }

  private func message(_ word: String) -> [Chunk] {
    [Chunk(Array(word.utf8)), Chunk([.ascii(" ")])]
  }

  private mutating func flushed() throws -> String {
    try #require(try outbox.flush(to: daemonEnd))
    var bytes: [UInt8] = []
    _ = try clientEnd.read(into: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }
}
