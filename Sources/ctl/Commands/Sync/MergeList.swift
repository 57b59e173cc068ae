import Core

/// What the latest merges did here, oldest first.
struct MergeList {
  let merges: [MergeNote]
  let wording: Wording

  var lines: [String] {
    guard !merges.isEmpty else { return ["No merge has changed anything here."] }

    var table = Table([
      .right("Rev"), .left("Time"), .left("From"), .right("Added"), .right("Changed"),
      .right("Removed"), .left("Also"),
    ])
    for merge in merges {
      let also = [merge.isJoin ? "joined" : nil, merge.changedFast ? "the running fast" : nil]
      table.add([
        String(merge.rev), wording.stamp(wording.zone.local(merge.at)),
        merge.machines.joined(separator: ", "), String(merge.added), String(merge.changed),
        String(merge.removed), also.compactMap(\.self).joined(separator: ", "),
      ])
    }
    return table.lines + [
      "", "\"ctl sync undo REV\" takes one back, on every machine.".styled(.dim),
    ]
  }
}
