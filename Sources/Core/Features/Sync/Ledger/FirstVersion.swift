/// The stamps of a record as a store first has it.
///
/// Another machine may come by the same record on its own: from the same file, a cloud copy, a tap
/// or a repeating to-do. So these stamps depend on the record alone. Whatever has been done to the
/// record there then holds for this version too.
struct FirstVersion {
  /// The record's key in the ledger.
  let key: String
  let shape: SyncShape
  /// In milliseconds.
  let time: Int

  func write(of value: JSON, to field: String) -> SyncedRecord.Write {
    let stamp = WriteStamp(time: time, writer: writer(of: value, in: field))
    return SyncedRecord.Write(field: field, stamp: stamp, value: value)
  }

  /// Two first versions of a text or of a run's times must not pass for one unless they are.
  private func writer(of value: JSON, in field: String) -> String {
    guard shape.isText(field) || field == SyncField.span else { return WriteStamp.anyone }
    return (key + " " + value.description).digest
  }
}

extension FirstVersion {
  /// That of a record which was last changed at that time, or never.
  init(of key: String, as shape: SyncShape, changed: Instant?) {
    self.init(key: key, shape: shape, time: max(0, changed?.seconds ?? 0) * 1000)
  }
}
