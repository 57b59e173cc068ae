import Client
import Core

/// The to-dos that a command is for, as in `3`, `4-6`, `4,5` or `last`.
struct TodoNumbers {
  private enum Part {
    /// A number, an id or `last`. The daemon refuses one that names nothing.
    case one(String)
    case range(ClosedRange<Int>)
  }

  private let parts: [Part]

  init(_ words: [String]) throws {
    parts = try words.flatMap(\.commaPieces).map { piece in
      guard let (first, last) = piece.endsOfRange else { return .one(piece) }
      guard first <= last else {
        throw UsageError("A range has its lower number first, as in \(last)-\(first).")
      }
      return .range(first...last)
    }
  }

  var isEmpty: Bool { parts.isEmpty }

  /// Whether it was typed as one to-do, and not as a list that may happen to have only one.
  var isSingle: Bool {
    guard parts.count == 1, case .one = parts[0] else { return false }
    return true
  }

  /// What the daemon knows each by, once. Numbers have gaps, so a range has those that are there.
  func references(asking connection: Connection) throws -> [String] {
    var existing: [Int]?
    var references: [String] = []
    for part in parts {
      switch part {
      case .one(let reference):
        references.append(reference)
      case .range(let range):
        let all = try existing ?? Self.numbers(in: connection)
        existing = all
        references += try Self.numbers(in: range, among: all).map(String.init)
      }
    }
    var seen: Set<String> = []
    return references.filter { seen.insert($0).inserted }
  }

  private static func numbers(in connection: Connection) throws -> [Int] {
    try connection.ask(.todos(filter: .all, waiting: .included)).map(\.number).sorted()
  }

  private static func numbers(in range: ClosedRange<Int>, among existing: [Int]) throws -> [Int] {
    let numbers = existing.filter(range.contains)
    guard !numbers.isEmpty else {
      throw Refusal(
        .notFound, "There is no to-do from #\(range.lowerBound) to #\(range.upperBound).")
    }
    return numbers
  }

}
