/// A kind of measurement whose units Vigil knows. Any other name is a kind too, with no rules.
package enum Quantity: String, CaseIterable, Sendable {
  case weight
  case water

  /// The quantity with this name, in any letter case.
  package init?(named name: String) {
    self.init(rawValue: name.lowercased())
  }

  package var units: [KnownUnit] { KnownUnit.allCases.filter { $0.quantity == self } }

  /// Whether a day's readings are added up, where otherwise they are several of one thing.
  package var addsUpByDay: Bool { self == .water }

  /// One of its units in any usual spelling, or a refusal that lists them.
  package func unit(spelled text: String) throws -> KnownUnit {
    guard let unit = KnownUnit(spelled: text), unit.quantity == self else {
      let names = units.map(\.rawValue).listed("or")
      throw Refusal.invalid("\(rawValue.sentenceCased) is in \(names), not \(text.quoted).")
    }
    return unit
  }
}

/// A unit of a ``Quantity``. Readings store the raw values.
package enum KnownUnit: String, CaseIterable, Sendable {
  case kilograms = "kg"
  case pounds = "lb"
  case stones = "st"
  case millilitres = "ml"
  case litres = "l"
  /// The fluid ounce of the United States.
  case ounces = "oz"

  package static let poundsPerStone: Double = 14
  package static let ouncesPerPound: Double = 16

  /// Reads a symbol or a name, in any letter case, with or without dots and spaces.
  package init?(spelled text: String) {
    let word = text.lowercased().filter { !" ._".contains($0) }
    guard let unit = Self.allCases.first(where: { $0.spellings.contains(word) }) else { return nil }
    self = unit
  }

  package var quantity: Quantity {
    switch self {
    case .kilograms, .pounds, .stones: .weight
    case .millilitres, .litres, .ounces: .water
    }
  }

  /// In kilograms or millilitres.
  var size: Double {
    switch self {
    case .kilograms, .millilitres: 1
    case .pounds: 0.453_592_37
    case .stones: Self.poundsPerStone * KnownUnit.pounds.size
    case .litres: 1000
    case .ounces: 29.573_529_562_5
    }
  }

  private var spellings: [String] {
    switch self {
    case .kilograms: ["kg", "kgs", "kilo", "kilos", "kilogram", "kilograms", "кг"]
    case .pounds: ["lb", "lbs", "pound", "pounds"]
    case .stones: ["st", "stone", "stones"]
    case .millilitres: ["ml", "millilitre", "millilitres", "milliliter", "milliliters"]
    case .litres: ["l", "litre", "litres", "liter", "liters"]
    case .ounces: ["oz", "floz", "flozus", "ounce", "ounces"]
    }
  }
}
