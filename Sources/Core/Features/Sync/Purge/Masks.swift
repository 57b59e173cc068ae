// A removed tag or text leaves its digest in the replacement that voids it, and a digest confirms a
// guess. So a purge masks all its digits but the first, as in `tags/8???????????`. One text in sixteen
// fits that, and it still voids the write that an old file or an absent machine may bring.
extension SyncedRecord.Replacement {
  private static let wildcard: UInt8 = .ascii("?")

  var isMasked: Bool {
    let isMember = SyncField.memberName(in: field) != nil
    return stamp.writer.utf8.contains(Self.wildcard)
      || (!isMember && field.utf8.contains(Self.wildcard))
  }

  /// Whether it voids all that the other does.
  func covers(_ other: Self) -> Bool {
    other.stamp.time <= stamp.time && Self.fits(other.field, field)
      && Self.fits(other.stamp.writer, stamp.writer)
  }

  /// The same with as few digits of its digests as keep it from voiding any of `standing`.
  ///
  /// It is `nil` if there is nothing to mask. `masksWriter` is for a writer that is a digest.
  func masked(masksWriter: Bool, sparing standing: [Self]) -> Self? {
    guard !isMasked else { return nil }
    let candidates = (1..<String.digestLength).lazy.map { digits in
      let writer = masksWriter ? Self.masking(stamp.writer, after: digits) : stamp.writer
      return Self(
        field: maskedField(after: digits), stamp: WriteStamp(time: stamp.time, writer: writer))
    }
    return candidates.first { $0 != self && !standing.contains(where: $0.covers) }
  }

  /// An element's digest comes last in its field, also in a rival's.
  private func maskedField(after digits: Int) -> String {
    guard SyncField.listAndElement(in: field) != nil, let slash = field.lastIndex(of: "/") else {
      return field
    }
    return field[...slash] + Self.masking(String(field[slash...].dropFirst()), after: digits)
  }

  /// Masks the digest with which a text begins, if it does. A dot and more may follow that.
  private static func masking(_ text: String, after digits: Int) -> String {
    let digest = text.prefix { $0 != "." }
    guard digest.count == String.digestLength, digest.allSatisfy(\.isHexDigit) else { return text }
    let wildcards = String(repeating: "?", count: digest.count - digits)
    return digest.prefix(digits) + wildcards + text.dropFirst(digest.count)
  }

  private static func fits(_ text: String, _ mask: String) -> Bool {
    mask.utf8.elementsEqual(text.utf8) { wanted, byte in wanted == byte || wanted == wildcard }
  }
}

extension FieldWriter {
  /// Masks the digests of all that the record no longer has.
  mutating func maskDigests() {
    let standing = entry.record.writes.map(\.replacement)
    for replacement in entry.record.replacements {
      // A span's writer tells two copies of a run apart, which matters while the run is there.
      let masksWriter = replacement.field != SyncField.span || !entry.showsTexts
      guard let mask = replacement.masked(masksWriter: masksWriter, sparing: standing) else {
        continue
      }
      replace(mask.stamp, in: mask.field)
    }
  }

  /// A list's order has its elements' digests, and may still have that of one which has gone.
  mutating func dropRemovedElementsFromOrder() {
    for list in shape.lists {
      let isThere = { [entry] (id: JSON) in
        !entry.value(of: SyncField.element(id.string ?? "", of: list)).isNull
      }
      let named = entry.record.writes(to: list).flatMap { $0.value.array ?? [] }
      guard !named.allSatisfy(isThere) else { continue }
      let order = (entry.value(of: list).array ?? []).filter(isThere)
      set(list, to: .array(order), yields: true)
    }
  }
}
