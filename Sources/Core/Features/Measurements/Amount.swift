/// A number with its unit, if it has one.
package struct Amount: Equatable, Sendable {
  package var value: Double
  package var unit: String?

  package init(_ value: Double, unit: String?) {
    self.value = value
    self.unit = unit
  }

  /// The same amount in another unit. It stays as it is unless both are units of one quantity.
  package func converted(to name: String?) -> Amount {
    guard let from = knownUnit, let to = name.flatMap(KnownUnit.init(rawValue:)), from != to,
      from.quantity == to.quantity
    else { return self }
    return Amount(value * from.size / to.size, unit: to.rawValue)
  }

  /// In kilograms or millilitres if its unit is known, and otherwise as it is.
  var size: Double { value * (knownUnit?.size ?? 1) }

  private var knownUnit: KnownUnit? { unit.flatMap(KnownUnit.init(rawValue:)) }
}

// MARK: Writing

extension Amount {
  /// As in `81.35 kg`, `12 st 11 lb` or `4`, with as many decimals as people type.
  package var text: String { text(isRough: false) }

  /// With a decimal less, for what was converted or averaged.
  package var roughText: String { text(isRough: true) }

  /// A difference, as in `-0.35 kg` or `±0 kg`. One in stones is given in pounds.
  package var signedText: String {
    let shown = knownUnit == .stones ? converted(to: KnownUnit.pounds.rawValue) : self
    let isFineUnit = knownUnit == .millilitres || knownUnit == .ounces
    let number = shown.value.magnitude.text(decimals: 0...(isFineUnit ? 0 : 2))
    let direction = value < 0 ? "-" : "+"
    let sign = number == "0" ? "±" : direction
    return sign + (shown.unit.map { "\(number) \($0.sanitized)" } ?? number)
  }

  /// A trend's slope, as in `-0.35 kg a week`.
  package var perWeekText: String { signedText + " a week" }

  /// As ``text`` in its own unit, and as ``roughText`` in another.
  package func text(in unit: String?) -> String {
    let shown = converted(to: unit)
    return shown == self ? text : shown.roughText
  }

  private func text(isRough: Bool) -> String {
    let decimals: ClosedRange<Int>
    switch knownUnit {
    case .stones: return stonesText
    case .kilograms, .pounds: decimals = isRough ? 1...1 : 1...2
    case .millilitres, .ounces: decimals = isRough ? 0...0 : 0...1
    case .litres, nil: decimals = isRough ? 0...2 : 0...4
    }
    let number = value.text(decimals: decimals)
    return unit.map { "\(number) \($0.sanitized)" } ?? number
  }

  private var stonesText: String {
    // Rounding comes first, so that 13.97 pounds carry over into a stone.
    let pounds = (value * KnownUnit.poundsPerStone * 10).rounded() / 10
    let stones = (pounds / KnownUnit.poundsPerStone).rounded(.down)
    let rest = pounds - stones * KnownUnit.poundsPerStone
    return "\(stones.text(decimals: 0...0)) st \(rest.text(decimals: 0...1)) lb"
  }
}

// MARK: Reading

extension Amount {
  /// Reads `81.4`, `81,4 kg`, `12st 11lb`, `160 lb 12 oz` or `1.2mmol/L`. The unit stays as it is spelled.
  ///
  /// - Returns: `nil` if the text does not begin with a number.
  /// - Throws: If it does, but is no single amount, or could be two different ones.
  package static func read(_ text: String, of quantity: Quantity?) throws -> Amount? {
    guard let (number, rest) = try splitNumber(off: text, of: quantity) else { return nil }
    guard let first = rest.first else { return Amount(number, unit: nil) }

    let unit = rest.prefix { !$0.isNumber }.trimmed
    let smallerPart = String(rest.drop { !$0.isNumber })
    if let larger = KnownUnit(spelled: unit), let part = larger.part, !smallerPart.isEmpty {
      guard let (count, name) = try splitNumber(off: smallerPart, of: .weight),
        name.isEmpty || KnownUnit(spelled: name) == part.unit, count < part.count
      else { throw Refusal.invalid("\(text.quoted) is not \(part.explanation).") }
      return Amount(number + count / part.count, unit: larger.rawValue)
    }
    if quantity == nil, !smallerPart.isEmpty,
      let seconds = Length.seconds(text) ?? Length.seconds(text + "m")
    {
      return Amount(seconds / Double(Length.hour), unit: "h")
    }
    let beginsLikeUnit = first.isLetter || "%°‰".contains(first) || rest.hasPrefix("/min")
    guard beginsLikeUnit else {
      throw Refusal.invalid("\(text.quoted) is not one number. A reading has a single value.")
    }
    return Amount(number, unit: rest)
  }

  /// The number that the text begins with, and what follows it.
  private static func splitNumber(off text: String, of quantity: Quantity?) throws -> (
    number: Double, rest: String
  )? {
    let text = text.trimmed
    let sign = text.hasPrefix("-") ? "-" : ""
    let digits = text.dropFirst(sign.count).prefix { "0123456789.,".contains($0) }
    guard let number = Double(sign + digits.replacing(",", with: ".")) else { return nil }

    let rest = text.dropFirst(sign.count + digits.count).trimmed
    // Nobody weighs thousands, or drinks thousands of litres.
    if quantity != .weight, KnownUnit(spelled: rest) != .litres, mayGroupThousands(digits) {
      throw Refusal.invalid(
        """
        \(text.quoted) could be \(digits.filter(\.isNumber)) or \(number.magnitude.text(decimals: 0...3)). \
        Leave out a separator of thousands, and zeros at the end of a fraction.
        """)
    }
    return (number, rest)
  }

  /// `1,234` may, and so may `1.500`, since as a fraction that would have no zeros at its end.
  private static func mayGroupThousands(_ digits: Substring) -> Bool {
    let groups = digits.split { !$0.isNumber }
    guard groups.count == 2, groups[0] != "0", groups[0].count <= 3, groups[1].count == 3 else {
      return false
    }
    return digits.contains(",") || digits.hasSuffix("0")
  }
}

extension KnownUnit {
  /// The smaller unit that people write after a weight in this one, and how many of it make one.
  fileprivate var part: (unit: KnownUnit, count: Double, explanation: String)? {
    switch self {
    case .stones:
      (.pounds, Self.poundsPerStone, "stones and pounds, as in 12st 11lb. A stone has 14 pounds")
    case .pounds:
      (.ounces, Self.ouncesPerPound, "pounds and ounces, as in 160lb 12oz. A pound has 16 ounces")
    default: nil
    }
  }
}
