/// The copies that the cloud folder had when a client last asked. It is the `cloud.copies` query.
package struct CloudListing: BookkeepingRecord, Fielded {
  package struct Copy: Fielded {
    package static let blank: Copy = Copy()
    package static let fields: [Field<Copy>] = [
      Field("name", \.name),
      Field("device", \.device),
      Field("at", \.at),
      Field("size", \.size),
      Field("isOwn", \.isOwn),
      Field("isEncrypted", \.isEncrypted),
      Field("lacksKey", \.lacksKey),
    ]

    package var name: String = ""
    package var device: String = ""
    package var at: Instant = Instant(seconds: 0)
    /// In bytes, if the server says.
    package var size: Int?
    /// Whether this machine stored it.
    package var isOwn: Bool = false
    package var isEncrypted: Bool = false
    package var lacksKey: Bool = false
  }

  package static let kind: String = Catalog.localPrefix + "cloudListing"
  package static let blank: CloudListing = CloudListing()
  package static let fields: [Field<CloudListing>] = [
    Field("isBusy", \.isBusy),
    Field("copies", \.copies),
    Field("error", \.error, sparse: true),
  ]

  /// Whether the folder has yet to be listed.
  package private(set) var isBusy: Bool = false
  /// The oldest comes first.
  package private(set) var copies: [Copy] = []
  package private(set) var error: String?

  package var key: String { Layout.singleKey }

  package init(copies: [Copy] = [], error: String? = nil) {
    self.copies = copies
    self.error = error
  }

  fileprivate static var begun: CloudListing {
    var listing = CloudListing()
    listing.isBusy = true
    return listing
  }
}

/// The answer of the effect that lists the folder.
package struct CloudListed: DaemonAction {
  private let listing: CloudListing

  package init(_ listing: CloudListing) {
    self.listing = listing
  }

  package var command: Command { Command("cloud.listed") }

  package func reduce(in transaction: inout Transaction) {
    transaction.put(listing)
  }
}

struct CloudCopiesQuestion: StateQuestion {
  static let query: Query = Query(
    "cloud.copies",
    summary: "The `copies` that `cloud.list` found, or its `error`, once `isBusy` is false."
  ) { _ in CloudCopiesQuestion() }

  func answer(from state: State, at stamp: Stamp) -> CloudListing {
    state.cloudListing
  }
}

extension State {
  package var cloudListing: CloudListing { records(CloudListing.self)[Layout.singleKey] ?? .blank }
}

extension Transaction {
  mutating func beginListingCopies() {
    put(CloudListing.begun)
  }
}
