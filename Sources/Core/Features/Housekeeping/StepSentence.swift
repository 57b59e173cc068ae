/// What a client says of an undo or a redo, as in `Took back: added to-do #3, "Buy salt".`
enum StepSentence {
  static func text(_ verb: String, _ reply: ActionReply) throws -> String {
    let result = reply["result"]
    let summary = result["summary"].string ?? ""
    var words = ChangeWords.text(summary: summary)
    if let event = result["event"].string {
      words = ChangeWords.text(event, about: summary.halves(at: " ")?.after)
    }
    let sentence = "\(verb): \(words)\(naming(result, after: summary))."
    let remarks = try [String]?(json: result["remarks"]) ?? []
    return ([sentence] + remarks).joined(separator: " ").sanitized
  }

  static func hints(after reply: ActionReply) throws -> [Hint] {
    try [Hint]?(json: reply["result"]["hints"]) ?? []
  }

  private static func naming(_ result: JSON, after summary: String) -> String {
    let records = result["records"].array ?? []
    guard let first = records.first else { return "" }
    let isNumberedAlready = records.count == 1 && summary.hasSuffix(" #\(first["number"])")
    if isNumberedAlready { return ", \(label(of: first))" }

    var names = records.map { record in "#\(record["number"]) \(label(of: record))" }
    if let more = result["moreRecords"].int { names.append("\(more) more") }
    return " (\(names.listed("and")))"
  }

  private static func label(of record: JSON) -> String {
    record["label"].string ?? ""
  }
}
