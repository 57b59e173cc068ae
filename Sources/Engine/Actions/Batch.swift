extension Transaction {
  /// Carries out several actions as one change. A refusal has the position of its action.
  mutating func performBatch(_ actions: [Operation.BatchPart]) throws -> ActionResult {
    var results: [JSON] = []
    var unchanged: [Int] = []
    var cost = BatchCost()

    for (index, action) in actions.enumerated() {
      do {
        let outcome = try perform(action.get())
        if outcome.changedNothing { unchanged.append(index) }
        let result = outcome.value.json
        try cost.add(result: result, in: &self)
        results.append(result)
      } catch var refusal as Refusal {
        refusal.index = index
        throw refusal
      }
    }

    dropEventsIfNothingChanged()

    var result = ActionResult(batch: results)
    if !unchanged.isEmpty { result.extras.append(("unchanged", unchanged.json)) }
    result.changedNothing = events.isEmpty
    return result
  }

}

/// Bounds a batch. A short action can return a large record, or rewrite thousands of them, and a
/// batch can do that thousands of times.
private struct BatchCost {
  private static let editsBetweenMerges: Int = 50_000

  private var resultBytes: Int = 0
  private var rewrites: Int = 0
  private var nextMerge: Int = editsBetweenMerges

  mutating func add(result: JSON, in transaction: inout Transaction) throws {
    resultBytes += result.bytes.count
    guard resultBytes <= Limit.repeatedResults else {
      throw Refusal(
        .tooLarge,
        "The results of a batch may be \(Limit.repeatedResults.asSize). Send it in parts.")
    }

    guard transaction.edits.count >= nextMerge else { return }
    rewrites += transaction.mergeEditsOfNumberedRecords()
    nextMerge = 2 * transaction.edits.count + Self.editsBetweenMerges
    guard rewrites <= Limit.rewrites else {
      throw Refusal(
        .tooLarge,
        "A batch may change the same records again \(Limit.rewrites) times in all. Send it in parts."
      )
    }
  }
}
