/// What an action returns to the client that sent it. It is encoded only for the reply.
package struct ActionResult: Sendable {
  package static let nothing: ActionResult = ActionResult(JSON.null)

  /// The reply's `result`.
  package let value: any Coded
  /// The reply's further members. A batch leaves them out.
  package var extras: [(key: String, value: any Coded)] = []
  var changedNothing: Bool = false
  /// What the log says that the action was about, such as "#12" or "of 3 actions".
  package private(set) var subject: String?

  package init(_ value: any Coded) {
    self.value = value
  }

  package init(record: some Numbered) {
    value = record
    subject = "#\(record.number)"
  }

  package init(batch results: [JSON]) {
    value = JSON.array(results)
    subject = "of \(results.count.counted("action"))"
  }
}
