/// The limits that Vigil promises to work up to. The reference's table is written from these.
package enum Limit {

  /// Bytes in one request.
  package static let requestLine: Int = 16.mebibytes
  /// Levels of arrays and objects.
  package static let nesting: Int = JSON.nestingLimit
  /// JSON values in one request, which bounds the memory that parsing it takes.
  package static let values: Int = 2_000_000
  /// Bytes in one text.
  package static let text: Int = String.sizeLimit
  /// Characters in a name.
  package static let name: Int = 128
  /// Bytes in a `once` key or a `ref`.
  package static let key: Int = 1024
  /// Bytes in the results of a batch, and in the entries that one `history` reply repeats.
  ///
  /// Only these two can make a reply that is far larger than both the request and the store.
  package static let repeatedResults: Int = 64.mebibytes
  /// Changes in one batch to records that it has changed already.
  package static let rewrites: Int = 1_000_000
  /// Bytes in the replies to all the changes that are committed together.
  package static let repliesPerCommit: Int = 128.mebibytes
  /// Bytes in a file that is imported, and in all the parts of an import.
  package static let importedFile: Int = 128.mebibytes

  // Within these, importing, retagging and syncing the whole store all fit in 2 GiB of memory.

  /// The user's records that an import may have, and may bring the store to.
  package static let records = 250_000
  /// The same for the bytes of their JSON.
  package static let storeBytes = 96.mebibytes
  /// Tags, notes and links on all the records of one import.
  package static let listElements = 1_000_000
}

extension Refusal {
  /// For an import of more than ``Limit/records``.
  package static let tooManyRecords = Refusal(
    .tooLarge, "An import may have \(Limit.records.grouped) records, and this has more.")
}
