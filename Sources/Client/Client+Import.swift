import Core

extension Client {
  /// Imports more records than fit one request, as one change.
  ///
  /// - Parameters:
  ///   - parts: Records in the shape of the state, each part as `Call.importRecords` takes it.
  ///   - dryRun: Reports what would happen, and changes nothing.
  ///   - conditions: When the change is to be made.
  /// - Returns: What all the parts together added.
  /// - Throws: As `send` does. If one part is refused, nothing is imported.
  @discardableResult
  public func importRecords(
    inParts parts: [JSON], dryRun: Bool = false, _ conditions: Conditions = Conditions()
  ) async throws -> Reply<ImportSummary> {
    try await Conversation.run(at: path) { connection in
      var sender = ImportSender(connection)
      for part in parts {
        try sender.stage(part.bytes)
      }
      let commit = Call.importRecords([:], dryRun: dryRun)
      let reply = try sender.commit(conditions.added(to: commit.command.json))
      return try Reply(reply, read: commit.read)
    }
  }
}
