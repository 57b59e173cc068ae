/// The `export` query with a range: the records of some days, in the form that an import takes.
struct RangeExport: StateQuestion {
  let days: DayRange
  let viewpoint: Viewpoint

  func answer(from state: State, at stamp: Stamp) -> ExportedState {
    var parts = JSONObject([(Archive.versionKey, Archive.version.json)])
    for case let type as any DatedRecord.Type in state.catalog.visibleTypes {
      parts[type.kind] = .object(records(of: type, in: state, zone: stamp.zone))
    }
    return ExportedState(json: .object(parts))
  }

  private func records<Kind: DatedRecord>(of _: Kind.Type, in state: State, zone: Zone)
    -> JSONObject
  {
    let chosen = state.table(Kind.self).rows.filter { row in
      row.record(as: Kind.self)?.belongs(to: days, in: zone) ?? false
    }
    return JSONObject(chosen.map { ($0.key, $0.json) })
  }
}

/// A kind of record that an export of some days has.
protocol DatedRecord: Record {
  func belongs(to days: DayRange, in zone: Zone) -> Bool
}

extension Fast: DatedRecord {
  func belongs(to days: DayRange, in zone: Zone) -> Bool { days.contains(localEnd.day) }
}

extension Entry: DatedRecord {
  func belongs(to days: DayRange, in zone: Zone) -> Bool { days.contains(local.day) }
}

extension Reading: DatedRecord {
  func belongs(to days: DayRange, in zone: Zone) -> Bool { days.contains(local.day) }
}

extension Item: DatedRecord {
  /// By the first that it has of these days: when it was completed, is due, or was added.
  func belongs(to days: DayRange, in zone: Zone) -> Bool {
    days.contains(completionDay(in: zone) ?? due ?? zone.local(created).day)
  }
}

extension RestDay: DatedRecord {
  func belongs(to days: DayRange, in zone: Zone) -> Bool { days.contains(day) }
}

extension PlanChange: DatedRecord {
  /// An earlier change may still be in force on these days.
  func belongs(to days: DayRange, in zone: Zone) -> Bool { from <= days.days.upperBound }
}
