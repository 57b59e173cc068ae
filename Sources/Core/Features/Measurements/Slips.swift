extension State {
  /// How far from a reading its neighbours are looked for, which bounds the search for a rare kind.
  private static let neighbourhood: Int = 2 * 366 * Day.length

  /// What to tell the user of a stored reading whose kind or value looks mistyped.
  func remarkOnSlip(in reading: Reading) -> String? {
    let neighbours = neighbours(of: reading)
    let knownKinds = Quantity.allCases.map(\.rawValue)
    if reading.quantity == nil, neighbours.isEmpty, knownKinds.hasNearMiss(of: reading.kind) {
      return "\(reading.kind.quoted) is a new kind.\(knownKinds.suggestion(for: reading.kind))"
    }
    guard Outliers.isFar(reading, from: neighbours, needing: 1) else { return nil }

    var remark = "That is an unusual number."
    let sound = Outliers.usual(among: neighbours)
    if let middle = sound.map({ $0.amount.converted(to: reading.unit).value }).median {
      let usual = Amount(middle, unit: reading.unit)
      remark = "That is far from the other readings, of about \(usual.roughText)."
    }
    if let meant = reading.likelyMeant(among: sound) { remark += " Was \(meant.text) meant?" }
    return remark
  }

  /// The readings of its kind that are nearest in time, and can be compared with it.
  private func neighbours(of reading: Reading) -> [Reading] {
    func nearest(in times: ClosedRange<Int>, reversed: Bool) -> [Reading] {
      let others = readings(of: reading.kind, in: times, reversed: reversed).lazy.filter { other in
        other.id != reading.id && other.amount.converted(to: reading.unit).unit == reading.unit
      }
      return Array(others.prefix(Outliers.neighbourCount))
    }

    let time = reading.at.seconds
    let earlier = nearest(in: (time - Self.neighbourhood)...time, reversed: true)
    let later = nearest(in: (time + 1)...(time + Self.neighbourhood), reversed: false)
    let nearestFirst = (earlier + later).sorted { first, second in
      abs(first.at - reading.at) < abs(second.at - reading.at)
    }
    return Array(nearestFirst.prefix(Outliers.neighbourCount))
  }
}

extension Reading {
  /// The amount with its point moved or in another unit, if that would fit among its neighbours.
  fileprivate func likelyMeant(among neighbours: [Reading]) -> Amount? {
    // With nothing to compare, 814 could as well be pounds, while 2 ml can only be litres.
    let units = neighbours.isEmpty && quantity == .weight ? [] : quantity?.units ?? []
    let candidates =
      units.map { Amount(value, unit: $0.rawValue) }
      + [value / 10, value / 100, value * 10].map { Amount($0, unit: unit) }
    return candidates.first { candidate in
      var trial = self
      trial.value = candidate.value
      trial.unit = candidate.unit
      return !Outliers.isFar(trial, from: neighbours, needing: 1)
    }
  }
}
