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
    parts = try words.flatMap(Self.pieces).map { piece in
      guard let (first, last) = Self.ends(ofRange: piece) else { return .one(piece) }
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

  /// Whether a word is nothing but numbers, ranges or ids.
  static func areNamed(by word: String) -> Bool {
    let pieces = pieces(of: word)
    return !pieces.isEmpty && pieces.allSatisfy { $0.namesRecord || ends(ofRange: $0) != nil }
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

  private static func pieces(of word: String) -> [String] {
    word.split(separator: ",").compactMap { $0.trimmed.nonEmpty }
  }

  private static func ends(ofRange piece: String) -> (first: Int, last: Int)? {
    guard let (opening, closing) = piece.halves(at: "-"),
      (opening + closing).utf8.allSatisfy(\.isDigit), let first = Int(opening),
      let last = Int(closing)
    else { return nil }
    return (first, last)
  }
}
