import Core

/// Where a table of readings keeps what, going by its titles, its first rows and the user's word.
///
/// It needs a column of values and one of dates. The values are all of one kind, or else each row
/// names its own, as in Apple Health's records and Vigil's own table.
struct ReadingColumns {
  /// Scales write their titles in the language of the account.
  private static let weightWords: Set<String> = [
    "weight", "bodyweight", "gewicht", "körpergewicht", "poids", "peso", "vikt", "vægt", "vekt",
    "paino", "waga", "hmotnost", "kilo", "вес", "体重", "體重", "체중",
  ]
  /// With one of these a title is of a part of the weight, or of something else that has one.
  private static let notBodyWeightWords: Set<String> = [
    "trend", "goal", "target", "ideal", "change", "loss", "lost", "gain", "diff", "difference",
    "delta", "fat", "lean", "muscle", "muscular", "bone", "water", "hydration", "protein", "unit",
    "units", "index", "moving", "control", "fett", "fettmasse", "muskelmasse", "knochenmasse",
    "grasse", "grasa", "starting", "initial", "expected", "planned", "previous",
  ]
  /// A gym's log has dates and weights too.
  private static let liftingWords: Set<String> = ["reps", "repetitions", "sets", "rpe"]

  let value: Int
  let dates: DateColumns
  /// The column in which each row says what it is of.
  private(set) var kind: Int?
  private(set) var unit: Int?
  let smallerUnits: [SmallerUnit]
  private(set) var note: Int?
  /// Vigil's own table has ids, and may have readings of any kind and of zero.
  private(set) var id: Int?

  init?(_ table: Table, options: Import.Options) {
    let titles = table.titles
    let chosen = options.columns.mapValues(table.positions)
    let kind = titles.firstIndex { $0.means(["kind", "type", "metric"], with: ["record"]) }
    let unit = titles.firstIndex {
      $0.means(["unit", "units"], with: ["weight", "of", "measure"])
    }
    guard
      let value = chosen[.value]?.first
        ?? Self.findValues(in: table, kind: options.kind, isDescribed: kind != nil || unit != nil),
      let dates = DateColumns(table, besides: value, options: options)
    else { return nil }
    self.value = value
    self.dates = dates
    self.unit = unit
    let wholeUnit = titles[value].knownUnit ?? options.unit.flatMap(KnownUnit.init(spelled:))
    smallerUnits = SmallerUnit.all(of: value, unit: wholeUnit, in: table)
    if Self.isValue(titles[value]) { self.kind = kind }

    note = chosen[.note]?.first ?? titles.firstIndex(where: \.namesNote)
    if let kind = self.kind, titles[kind].words == ["kind"] { id = table.position(named: "id") }
  }

  var used: Set<Int> {
    let own = [value, kind, unit, note, id].compactMap { $0 }
    return Set(own + dates.positions + smallerUnits.map(\.position))
  }

  /// Whether a title says that its column has the weight of a body.
  static func isWeight(_ title: Title) -> Bool {
    let saysSo = title.has(anyOf: weightWords) || Title(title.name).words == ["body", "mass"]
    return saysSo && couldBeWeight(title)
  }

  static func couldBeWeight(_ title: Title) -> Bool {
    !title.has(anyOf: notBodyWeightWords)
  }

  /// Scales have a column for the water in the body too, in per cent or kilograms.
  static func isWater(_ title: Title) -> Bool {
    let isOtherUnit = title.bracketed != nil && title.knownUnit?.quantity != .water
    let fillers: Set<String> = ["dietary", "intake", "ml", "l", "fl", "oz", "us"]
    return !isOtherUnit && Title(title.name).means(["water"], with: fillers)
  }

  /// Whether a title leaves open what its values are of.
  static func isValue(_ title: Title) -> Bool {
    Title(title.name).means(["value", "amount", "qty", "quantity", "reading"])
  }

  private static func findValues(in table: Table, kind: String?, isDescribed: Bool) -> Int? {
    let titles = table.titles
    guard !titles.contains(where: { $0.has(anyOf: liftingWords) }) else { return nil }
    let plain = titles.firstIndex(where: isValue)
    if let plain, isDescribed { return plain }

    // In a language that Vigil does not know, the weight is the first column with its unit.
    let first =
      titles.firstIndex(where: isWeight)
      ?? titles.firstIndex { $0.knownUnit?.quantity == .weight && couldBeWeight($0) }
    let weight = first.map { SmallerUnit.wholeUnits(for: $0, in: table) ?? $0 }
    let water = titles.firstIndex(where: isWater)
    guard let kind else { return weight ?? water }
    switch Quantity(named: kind) {
    case .weight: return weight ?? plain
    case .water: return water ?? plain
    case nil: return Int(kind) == nil ? table.position(named: kind) ?? plain : plain
    }
  }
}
