import Core

/// The short names of time zones, such as `EST`, that apps write after a time.
enum ZoneAbbreviation {
  /// Hours east of UTC. Where regions share a name, its most common meaning is first.
  private static let hours: [String: [Double]] = [
    "WET": [0], "WEST": [1], "BST": [1, 6], "CET": [1], "CEST": [2], "MEZ": [1], "MESZ": [2],
    "EET": [2], "EEST": [3], "MSK": [3], "SAST": [2], "IST": [5.5, 1, 2], "PKT": [5], "WIB": [7],
    "HKT": [8], "SGT": [8], "JST": [9], "KST": [9], "AWST": [8], "ACST": [9.5], "ACDT": [10.5],
    "AEST": [10], "AEDT": [11], "NZST": [12], "NZDT": [13], "BRT": [-3], "NST": [-3.5],
    "NDT": [-2.5], "AST": [-4, 3], "ADT": [-3], "EST": [-5], "EDT": [-4], "CST": [-6, 8],
    "CDT": [-5], "MST": [-7], "MDT": [-6], "PST": [-8, 8], "PDT": [-7], "AKST": [-9], "AKDT": [-8],
    "HST": [-10],
  ]

  static func isKnown(_ name: String) -> Bool {
    hours[name.uppercased()] != nil
  }

  static func isAmbiguous(_ name: String) -> Bool {
    hours[name.uppercased(), default: []].count > 1
  }

  /// Seconds east of UTC. Of several meanings, that of the user's own zone is taken if it is one.
  static func offset(of name: String, preferring ownOffset: Int) -> Int? {
    let offsets = hours[name.uppercased(), default: []].map { Int($0 * Double(Length.hour)) }
    return offsets.contains(ownOffset) ? ownOffset : offsets.first
  }
}
