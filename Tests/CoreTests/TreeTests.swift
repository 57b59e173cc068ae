import Harness
import Testing

@testable import Core

struct TreeTests {
  @Test(arguments: 1...4) func behavesLikeADictionaryAndLeavesItsCopiesAlone(seed: Int) {
    var (random, table, model) = (Seeded(seed), Table(), [String: Int]())
    var copies: [(Table, [String: Int])] = []
    for step in 0..<6000 {
      let key =
        seed == 1 && step < 3000
        ? step.padded(4) : random.number(below: seed == 1 ? 3000 : 600).padded(4)
      let removes = random.number(below: 10) < (step < 3000 ? 1 : 9)
      let new = removes ? nil : Mark(key: key, number: random.number(below: 50))
      table.replace(table.rows.row(key), with: new?.row)
      model[key] = new?.number
      if step % 500 == 499 { copies.append((table, model)) }
    }
    for (table, model) in copies {
      let records = Records<Mark>(table)
      #expect(records.count == model.count && records.map(\.key) == model.keys.sorted())
      #expect(model.allSatisfy { records[$0]?.number == $1 })
      let ranked = model.filter { (10...30).contains($1) }.sorted {
        ($0.value, $0.key) < ($1.value, $1.key)
      }.map(\.key)
      #expect(records.ordered(by: Mark.byAge, in: 10...30).map(\.key) == ranked)
      #expect(
        records.ordered(by: Mark.byAge, in: 10...30, reversed: true).map(\.key) == ranked.reversed()
      )
    }
  }
}
