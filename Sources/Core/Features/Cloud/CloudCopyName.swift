/// The name of a copy in the cloud folder: `vigil-DEVICE-REV-TIME.KEY.sealed`, or for one that is
/// not encrypted, `vigil-DEVICE-REV-TIME.json`.
package struct CloudCopyName: Comparable, Sendable {
  private static let plainEnding: String = "json"
  private static let sealedEnding: String = "sealed"

  /// A store on a machine, then a dot and how often it had been wiped.
  package let device: String
  package let rev: Int
  package let time: Instant
  /// The id of the key that seals it.
  package var keyID: String?

  package init(device: String, rev: Int, time: Instant, keyID: String?) {
    self.device = device
    self.rev = rev
    self.time = time
    self.keyID = keyID
  }

  package init?(_ text: String) {
    let parts = text.split(separator: "-").map(String.init)
    guard parts.count == 4, let rev = Int(parts[2]), rev < .max else { return nil }
    let ending = parts[3].split(separator: ".").map(String.init)
    guard let time = ending.first.flatMap(Instant.init(compact:)) else { return nil }
    self.init(device: parts[1], rev: rev, time: time, keyID: ending.count == 3 ? ending[1] : nil)
    guard self.text == text else { return nil }
  }

  package var text: String {
    let ending = keyID.map { "\($0).\(Self.sealedEnding)" } ?? Self.plainEnding
    return "vigil-\(device)-\(rev)-\(time.compact).\(ending)"
  }

  /// Whether a file is from one of these stores. It may also be what a cut upload has left.
  package static func isFile(_ name: String, ofOneOf stores: [String]) -> Bool {
    stores.contains { store in name.hasPrefix("vigil-\(store).") }
  }

  /// By time first, since a store that is rolled back counts its revisions again.
  package static func < (earlier: CloudCopyName, later: CloudCopyName) -> Bool {
    (earlier.time, earlier.rev, earlier.text) < (later.time, later.rev, later.text)
  }
}

extension [CloudCopyName] {
  /// Those of one device's copies that are no longer kept.
  ///
  /// A day keeps its first copy too, since its last has lost whatever was deleted on that day.
  package func expired(in zone: Zone) -> [CloudCopyName] {
    let oldestFirst = sorted()
    let byDay = Dictionary(grouping: oldestFirst) { zone.local($0.time).day }
    let days = BackupDays(among: [Day](byDay.keys))
    let firsts = byDay.filter { days.recent.contains($0.key) }.compactMap(\.value.first)
    let lasts = byDay.filter { days.keeps($0.key) }.compactMap(\.value.last)
    let kept = firsts + lasts + oldestFirst.suffix(Limit.latestCloudCopies)
    return oldestFirst.filter { !kept.contains($0) }
  }
}

extension Instant {
  /// Reads what ``compact`` writes.
  fileprivate init?(compact: String) {
    var rest = Array(compact)[...]
    let text = "yyyy-mm-ddThh:mm:ssZ".map { "-:".contains($0) ? $0 : rest.popFirst() ?? " " }
    try? self.init(json: String(text).json)
  }
}
