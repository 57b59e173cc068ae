import Core

/// A reply that has yet to be written, from values that no later change can touch.
struct Read: Sendable {
  /// Whether it is known to take less time than starting a thread is worth.
  var isQuick: Bool = false
  /// The size of the rows that it has fetched from the log.
  var fetchedBytes: Int = 0
  /// For a refusal to echo. The reads of a watch never refuse.
  var ref: JSON?
  /// Gives the whole message, with its ending.
  let message: @Sendable () throws -> [Chunk]

  func messageOrRefusal() -> [Chunk] {
    do {
      return try message()
    } catch {
      return Chunk.message(refusing: Refusal(error), ref: ref)
    }
  }
}
