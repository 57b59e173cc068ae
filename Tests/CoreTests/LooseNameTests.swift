import Core
import Harness
import Testing

@testable import Formats

struct LooseNameTests {
  @Test func aMemberIsFoundExactlyIfItsLooseNameIsTheSame() {
    var random = Seeded(1)
    func name() -> String {
      let length = random.pick([0, 1, 2, 3, 4, 59, 60, 61])
      return (0..<length).map { _ in random.pick(["a", "A", "_", "1", "é"]) }.joined()
    }
    for _ in 1...5000 {
      let key = name()
      let wanted = name()
      let isFound = JSON.object(JSONObject([(key, 1)]))[loosely: wanted] == 1
      #expect(isFound == (key.looseName == wanted.looseName), "\(key), \(wanted)")
    }
  }
}
