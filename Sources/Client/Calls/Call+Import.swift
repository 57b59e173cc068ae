import Core

extension Client {
  /// What an import did, or in a dry run would do.
  public struct ImportSummary: Sendable, Equatable {
    /// A record that was there already.
    public struct Match: Sendable, Equatable {
      /// Its part of the state, such as `history`.
      public let kind: String
      /// The number of the record in the store.
      public let number: Int
      /// That record in a few words.
      public let label: String
      /// The imported one in a few words.
      public let incoming: String
      /// Whether the two say different things, as they do after an edit.
      public let differs: Bool

      init(json: JSON) throws {
        kind = try String(json: json["kind"])
        number = try Int(json: json["number"])
        label = try String(json: json["label"])
        incoming = try String(json: json["incoming"])
        differs = try Bool(json: json["differs"])
      }
    }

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
    /// The first hundred of the records that were there already.
    public let matches: [Match]

    package init(json: JSON) throws {
      added = try Int(json: json["added"])
      duplicates = try Int(json: json["duplicates"])
      overlaps = try Int(json: json["overlaps"])
      overlapping = try [String](json: json["overlapping"])
      remarks = try [String](json: json["remarks"])
      matches = try (json["matches"].array ?? []).map(Match.init)
    }
  }
}

extension Call<Client.ImportSummary> {
  /// Adds records as one change, keeping their ids and overlaps.
  ///
  /// They are in the shape of the state, as in `State.json`. For more than fit one request, use
  /// `Client.importRecords(inParts:)`. A dry run reports what would happen, and changes nothing.
  public static func importRecords(_ records: JSON, dryRun: Bool = false) -> Call {
    importing(["records": records, "dryRun": dryRun.json])
  }

  /// Imports as `importRecords(_:dryRun:)` does, with every one of the summary's `matches`.
  public static func importRecordsListingMatches(_ records: JSON, dryRun: Bool = false) -> Call {
    importing(["records": records, "dryRun": dryRun.json, "allMatches": true])
  }

  private static func importing(_ arguments: KeyValuePairs<String, JSON?>) -> Call {
    Call(command: Command("import", arguments)) { reply in
      try Client.ImportSummary(json: reply["result"])
    }
  }
}
