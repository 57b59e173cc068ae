/// What an action returns to the client that sent it. It is encoded only for the reply.
package struct ActionResult: Sendable {
  static let nothing: ActionResult = ActionResult(JSON.null)

  /// The reply's `result`.
  let value: any Coded
  /// The reply's further members. A batch leaves them out.
  var extras: [(key: String, value: any Coded)] = []
  var changedNothing: Bool = false
  /// What the log says that the action was about, such as "#12" or "of 3 actions".
  private(set) var subject: String?

  init(_ value: any Coded) {
    self.value = value
  }

  init(record: some Numbered) {
    value = record
    subject = "#\(record.number)"
  }

  init(batch results: [JSON]) {
    value = JSON.array(results)
    subject = "of \(results.count.counted("action"))"
  }
}
