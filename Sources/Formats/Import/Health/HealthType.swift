import Core

/// What a health app's record is of, such as `HKQuantityTypeIdentifierBodyMass`.
struct HealthType {
  /// What Apple Health puts in front of the name of each type.
  private static let applePrefix: String = "HKQuantityTypeIdentifier"

  /// As in `BodyMass`.
  let name: String
  private let quantity: Quantity?
  private let isApples: Bool

  init(_ written: String) {
    let title = Title(written.after(Self.applePrefix) ?? written)
    name = title.text
    isApples = written.hasPrefix(Self.applePrefix)
    if ReadingColumns.isWater(title) {
      quantity = .water
    } else {
      quantity = ReadingColumns.isWeight(title) ? .weight : nil
    }
  }

  /// Apple writes 21.5 % as 0.215, with the unit `%`.
  func amount(written: Amount) -> Amount {
    guard isApples, written.unit == "%" else { return written }
    // Rounding takes off the error of the multiplication.
    return Amount((written.value * 1e8).rounded() / 1e6, unit: written.unit)
  }

  /// The kind to import it as. Of the many types, only those are read that Vigil knows, or else
  /// the one that the user has asked for.
  func kind(wanted: String?) -> String? {
    guard let wanted else { return quantity?.rawValue }
    let isWanted = [quantity?.rawValue, name.lowercased()].contains(wanted.lowercased())
    return isWanted ? quantity?.rawValue ?? wanted : nil
  }
}
