/// What an import or a restore did.
package struct MergeReport: Sendable {
  /// The reply lists no more overlaps or remarks than this.
  private static let listLimit: Int = 100

  var added: Int = 0
  var duplicates: Int = 0
  var overlaps: [String] = []
  private(set) var remarks: [String] = []

  /// Tells the user something, unless that has been said already.
  mutating func remark(_ text: String) {
    if remarks.count < Self.listLimit, !remarks.contains(text) { remarks.append(text) }
  }

  var json: JSON {
    [
      "added": added.json,
      "duplicates": duplicates.json,
      "overlaps": overlaps.count.json,
      "overlapping": Array(overlaps.prefix(Self.listLimit)).json,
      "remarks": remarks.json,
    ]
  }
}
