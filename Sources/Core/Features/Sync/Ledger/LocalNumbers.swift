// Numbers are each machine's own. A record keeps the one that it came with unless that has been
// used here, and it never has another.
extension Numbered {
  /// The highest number that had been given out when the ledger began. The ledger knows what
  /// became of all later ones.
  fileprivate static var lastNumberBeforeSync: Variable<Int> { Variable(key: "sync.\(kind)") }
}

extension Transaction {
  mutating func noteNumbersBeforeSync<Kind: Numbered>(of _: Kind.Type) {
    set(Kind.lastNumberBeforeSync, to: state[Kind.lastNumber])
  }

  /// Adds those of the rows that are of one kind.
  mutating func addWithNumbers<Kind: Numbered>(_ rows: [any Row], of _: Kind.Type) {
    let arrivals = rows.compactMap { row in row.record(as: Kind.self).map { (row, $0) } }
    var lastNumber = state[Kind.lastNumber]
    var displaced: [(row: any Row, record: Kind)] = []
    for (row, record) in arrivals {
      guard let number = state.numberToKeep(for: record) else {
        displaced.append((row, record))
        continue
      }
      write(row, of: Kind.self, numbered: number)
      lastNumber = max(lastNumber, number)
    }
    // These come last, so that they take no number which another could have kept.
    displaced.sort { first, second in first.record.number < second.record.number }
    for (row, _) in displaced {
      lastNumber += 1
      write(row, of: Kind.self, numbered: lastNumber)
    }
    set(Kind.lastNumber, to: lastNumber)
  }

  /// A record that an undo brings back may have lent its number to its twin under another id.
  mutating func renumberIfTaken<Kind: Numbered>(_ key: String, of _: Kind.Type) {
    guard let row = state.table(Kind.self).row(key), let number = row.record(as: Kind.self)?.number
    else { return }
    let holders = state.records(Kind.self).ordered(by: Kind.byNumber, in: number...number)
    guard holders.contains(where: { $0.key != key }) else { return }
    write(row, of: Kind.self, numbered: increment(Kind.lastNumber))
  }

  mutating func replace<Kind: Numbered>(_ stored: any Row, with row: any Row, of _: Kind.Type) {
    write(row, of: Kind.self, numbered: stored.record(as: Kind.self)?.number ?? 0)
  }

  private mutating func write<Kind: Numbered>(
    _ row: any Row, of _: Kind.Type, numbered number: Int
  ) {
    guard var record = row.record(as: Kind.self) else { return }
    record.number = number
    write(Kind.self, record.key, record.row.carrying(row.unknownFields))
  }
}

extension State {
  /// The number that an arriving record had here before, or else its own if that is free.
  fileprivate func numberToKeep<Kind: Numbered>(for record: Kind) -> Int? {
    if let former = ledger[Kind.address(of: record.key).text]?.formerNumber { return former }
    let number = record.number
    guard record.hasNumberToKeep else { return nil }
    let isTaken = records(Kind.self).ordered(by: Kind.byNumber, in: number...number).next() != nil
    let formerOwners = ledger.ordered(by: LedgerRow.byFormerNumber, in: number...number)
    let wasTaken = formerOwners.contains { $0.key.hasPrefix(Kind.kind) }
    let isFromBefore = number <= self[Kind.lastNumberBeforeSync] && !hadItsNumberAtLastWipe(record)
    return isTaken || wasTaken || isFromBefore ? nil : number
  }
}
