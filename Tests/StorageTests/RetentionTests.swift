import Testing

@testable import Storage

struct RetentionTests {
  let newestFirst = [
    Retention.SizedRow(number: 4, size: 10),
    Retention.SizedRow(number: 3, size: 500),
    Retention.SizedRow(number: 2, size: 10),
    Retention.SizedRow(number: 1, size: 10),
  ]

  @Test func oneLargeRowDoesNotCount() {
    #expect(Retention(rowLimit: 9, byteLimit: 30).newestToDrop(of: newestFirst) == nil)
  }

  @Test func rowsPastTheBytesAreDropped() {
    #expect(Retention(rowLimit: 9, byteLimit: 25).newestToDrop(of: newestFirst) == 1)
  }

  @Test func rowsPastTheCountAreDropped() {
    #expect(Retention(rowLimit: 2, byteLimit: 99).newestToDrop(of: newestFirst) == 2)
  }
}
