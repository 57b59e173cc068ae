import Basics
import Testing

struct RefusalTests {
  @Test func keepsWhatItWasMadeFrom() {
    let refusal = Refusal(Refusal.Code(rawValue: "busy"), "Try later.", index: 2)
    #expect(refusal.code.rawValue == "busy")
    #expect(refusal.message == "Try later.")
    #expect(refusal.index == 2)
  }

  @Test func hasNoIndexUnlessGivenOne() {
    #expect(Refusal(.notFound, "It is gone.").index == nil)
  }
}
