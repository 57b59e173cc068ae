// The C library knows one zone at a time, for the whole process. The daemon answers clients in
// several zones on several threads, so it reads their files itself.

extension Zone {
  /// The zone in a file of RFC 8536, version 2 or later, unless the bytes are something else.
  package init?(file bytes: [UInt8]) {
    guard let file = ZoneFile(bytes) else { return nil }
    self.init { instant in file.offset(at: instant).clamped(to: Self.spellableOffsets) }
  }
}

private struct ZoneFile: Sendable {
  /// How many entries each table of a block has.
  private struct Header {
    static let size = 44
    /// An offset, whether it is summer time, and where its name is.
    static let typeSize = 6

    let utcFlags: Int
    let standardFlags: Int
    let leapSeconds: Int
    let changes: Int
    let types: Int
    let nameBytes: Int

    init?(_ bytes: ArraySlice<UInt8>) {
      guard bytes.count >= Self.size, bytes.starts(with: "TZif".utf8) else { return nil }
      let counts = bytes.prefix(Self.size).suffix(24).integers(ofSize: 4)
      guard counts.allSatisfy({ $0 >= 0 }) else { return nil }
      utcFlags = counts[0]
      standardFlags = counts[1]
      leapSeconds = counts[2]
      changes = counts[3]
      types = counts[4]
      nameBytes = counts[5]
    }

    /// The size of the header and its tables.
    func blockSize(timeSize: Int) -> Int {
      let rest = nameBytes + leapSeconds * (timeSize + 4) + standardFlags + utcFlags
      return Self.size + changes * (timeSize + 1) + types * Self.typeSize + rest
    }
  }

  private static let timeSize = 8

  private let firstOffset: Int
  /// Oldest first.
  private let changes: [(at: Int, offset: Int)]
  private let rule: ZoneRule?

  init?(_ bytes: [UInt8]) {
    // The first block has the same in 32 bits, for old readers.
    guard let oldHeader = Header(bytes[...]) else { return nil }
    let block = bytes.dropFirst(oldHeader.blockSize(timeSize: 4))
    guard let header = Header(block), header.types > 0 else { return nil }
    let blockSize = header.blockSize(timeSize: Self.timeSize)
    guard block.count >= blockSize else { return nil }

    var tables = block.dropFirst(Header.size)
    func take(_ count: Int) -> ArraySlice<UInt8> {
      defer { tables.removeFirst(count) }
      return tables.prefix(count)
    }
    let times = take(header.changes * Self.timeSize).integers(ofSize: Self.timeSize)
    let typeNumbers = take(header.changes).map(Int.init)
    let offsets = (0..<header.types).map { _ in take(Header.typeSize).integers(ofSize: 4)[0] }
    guard typeNumbers.allSatisfy(offsets.indices.contains) else { return nil }

    firstOffset = offsets[0]
    changes = zip(times, typeNumbers).map { time, type in (time, offsets[type]) }
    rule = ZoneRule(String(decoding: block.dropFirst(blockSize), as: UTF8.self).trimmed)
  }

  func offset(at instant: Instant) -> Int {
    let isPastAllChanges = instant.seconds >= changes.last?.at ?? .min
    if isPastAllChanges, let rule { return rule.offset(at: instant) }
    return changes.last { $0.at <= instant.seconds }?.offset ?? firstOffset
  }
}

extension ArraySlice<UInt8> {
  /// The signed, big-endian numbers in it. Bytes that are left over are passed over.
  fileprivate func integers(ofSize size: Int) -> [Int] {
    stride(from: startIndex, through: endIndex - size, by: size).map { start in
      let highest = Int(Int8(bitPattern: self[start]))
      return self[(start + 1)..<(start + size)].reduce(highest) { number, byte in
        number << 8 | Int(byte)
      }
    }
  }
}
