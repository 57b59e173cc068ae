import Basics
import Testing

struct PatchTests {
  @Test func aChangeOfAccentCompositionIsAChange() {
    let composed: JSON = ["t": "caf\u{E9}"]
    let decomposed: JSON = ["t": "cafe\u{301}"]
    #expect(composed.patch(to: decomposed).count == 1)
  }

  @Test func aDiffAppliesToGiveTheOtherDocument() throws {
    var random = RepeatableRandom()
    for _ in 0..<300 {
      let old = document(depth: 3, using: &random)
      let new = document(depth: 3, using: &random)
      #expect(try old.patched(with: old.patch(to: new)) == new)
    }
  }

  /// Its keys need escapes in a pointer, and its innermost objects are large enough for an index.
  private func document(depth: Int, using random: inout RepeatableRandom) -> JSON {
    let leaves: [JSON] = [.null, 1, "a", [1, 2], true]
    if depth == 0 || random.number(below: 4) == 0 {
      return leaves[random.number(below: leaves.count)]
    }
    var members = JSONObject()
    for _ in 0..<random.number(below: depth == 1 ? 40 : 4) {
      let key = "k/~\(random.number(below: 30))"
      members[key] = document(depth: depth - 1, using: &random)
    }
    return .object(members)
  }
}
