import Core

// In each of these, a first day that is not given is the plan's today.

extension Call<JSON> {
  /// Plans a fast for these weekdays. `start` is when to be reminded, in seconds since midnight.
  ///
  /// What is not given stays as each day has it.
  public static func plan(
    _ weekdays: [Day.Weekday], goal: Duration? = nil, start: FieldChange<Int> = .keep,
    from: Day? = nil
  ) -> Call {
    let time = start.argument { TimeOfDay(seconds: $0).json }
    return Call(
      "plan.set", ["days": weekdays.json, "goal": goal?.json, "start": time, "from": from?.json])
  }

  /// Makes these weekdays rest days.
  public static func planRest(_ weekdays: [Day.Weekday], from: Day? = nil) -> Call {
    Call("plan.set", ["days": weekdays.json, "rest": true, "from": from?.json])
  }

  /// Ends the weekly plan. Earlier days keep the one that they had.
  public static func turnPlanOff(from: Day? = nil) -> Call {
    Call("plan.off", ["from": from?.json])
  }

  /// Makes one date a rest day, or each up to `last`.
  public static func addRest(_ first: Day? = nil, through last: Day? = nil) -> Call {
    Call("rest.add", ["from": first?.json, "to": last?.json])
  }

  /// Gives rest dates back to the weekly plan.
  public static func removeRest(_ first: Day? = nil, through last: Day? = nil) -> Call {
    Call("rest.remove", ["from": first?.json, "to": last?.json])
  }
}
