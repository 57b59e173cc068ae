import Core

/// What has to hold in any state. It goes by the JSON alone, and shares no code with the rules.
package enum Invariants {
  package static let numberedKinds: [String] = ["history", "todos", "entries"]

  /// A sentence for each invariant that the state breaks.
  package static func violations(in state: JSON) -> [String] {
    missingTags(in: state) + sharedNumbers(in: state) + timerFaults(in: state)
  }

  /// The ids of the history records, to-dos and journal entries.
  package static func recordIDs(in state: JSON) -> Set<String> {
    Set(numberedKinds.flatMap { kind in state[kind].object?.keys ?? [] })
  }

  /// The pairs of fasts that share time, each named by its id or run.
  package static func overlaps(in state: JSON) -> Set<[String]> {
    // Times in UTC sort as text, and a running fast has no end yet.
    let fasts = values(state["history"]).filter { $0["timer"] == "fast" }
    let running = state["timers"]["fast"]["phase"] == "running" ? [state["timers"]["fast"]] : []
    let spans = (fasts + running).map { fast in
      (
        id: fast["id"].string ?? fast["run"].string ?? "", start: fast["start"].string ?? "",
        end: fast["end"].string ?? "~"
      )
    }
    var pairs: Set<[String]> = []
    for first in spans {
      for second in spans where first.id < second.id {
        if first.start < second.end, second.start < first.end {
          pairs.insert([first.id, second.id])
        }
      }
    }
    return pairs
  }

  /// What an import of `export` into an empty store has failed to bring into `imported`.
  package static func losses(from export: JSON, to imported: JSON) -> [String] {
    var losses = (numberedKinds + ["tags", "filter"]).filter { export[$0] != imported[$0] }
    for (name, timer) in export["timers"].object ?? JSONObject() {
      let fields = ["phase", "run", "start", "end", "record", "pausedAt", "paused", "chosenGoal"]
      let arrived = imported["timers"][name]
      losses += fields.filter { timer[$0] != arrived[$0] }.map { "\(name)'s \($0)" }
    }
    return losses
  }

  private static func values(_ collection: JSON) -> [JSON] {
    collection.object?.values ?? []
  }

  private static func missingTags(in state: JSON) -> [String] {
    let tagged = (numberedKinds + ["timers"]).flatMap { kind in values(state[kind]) }
    let used = tagged.flatMap { record in record["tags"].array ?? [] }
    let missing = used.filter { tag in state["tags"][tag.string ?? ""]["name"] != tag }
    return missing.map { "The tag \($0) is in use, but not there." }
  }

  private static func sharedNumbers(in state: JSON) -> [String] {
    let faulty = numberedKinds.filter { kind in
      let numbers = values(state[kind]).map { $0["number"].int }
      return Set(numbers).count < numbers.count
    }
    return faulty.map { "Two records in \($0) have one number." }
  }

  private static func timerFaults(in state: JSON) -> [String] {
    (state["timers"].object ?? JSONObject()).compactMap { name, timer in
      let record = state["history"][timer["run"].string ?? ""]
      guard timer["phase"] == "finished" else {
        return record.isNull && timer["record"].isNull ? nil : "\(name) has a record too early."
      }
      let showsRecord =
        timer["record"] == record["id"] && timer["start"] == record["start"]
        && timer["end"] == record["end"]
      return showsRecord ? nil : "\(name) is finished, but does not show its record."
    }
  }
}
