import Core

extension Client {
  /// What an import did, or in a dry run would do.
  public struct ImportSummary: Sendable, Equatable {
    /// How many records were added.
    public let added: Int
    /// How many were there already.
    public let duplicates: Int
    /// How many overlaps between fasts were kept.
    public let overlaps: Int
    /// The first hundred overlaps, in words.
    public let overlapping: [String]
    /// The first hundred remarks on what was not taken as it stood.
    public let remarks: [String]

    package init(json: JSON) throws {
      added = try Int(json: json["added"])
      duplicates = try Int(json: json["duplicates"])
      overlaps = try Int(json: json["overlaps"])
      overlapping = try [String](json: json["overlapping"])
      remarks = try [String](json: json["remarks"])
    }
  }
}

extension Call<Client.ImportSummary> {
  /// Adds records as one change, keeping their ids and overlaps.
  ///
  /// They are in the shape of the state, as in `State.json`. For more than fit one request, use
  /// `Client.importRecords(inParts:)`. A dry run reports what would happen, and changes nothing.
  public static func importRecords(_ records: JSON, dryRun: Bool = false) -> Call {
    Call(command: Command("import", ["records": records, "dryRun": dryRun.json])) { reply in
      try Client.ImportSummary(json: reply["result"])
    }
  }
}

extension Call<JSON> {
  /// Stages records for the next `importRecords` on the same connection.
  ///
  /// It is not public: `Client.send` closes its connection, which would drop them unnoticed.
  package static func stageRecords(_ records: JSON) -> Call {
    Call("import", ["records": records, "more": true])
  }
}
