extension State: Equatable {
  /// The state as `get` returns it.
  public var json: JSON {
    let parts = presentTypes.map { type in (type.kind, json(of: type)) }
    return .object(JSONObject(parts))
  }

  /// Compares what `get` would return.
  public static func == (left: State, right: State) -> Bool {
    left.json == right.json
  }

  /// The part of ``json`` at a pointer. Only the records on the way to it are encoded.
  package func value(at pointer: Pointer) -> JSON? {
    var steps = pointer.steps[...]
    guard let kind = steps.popFirst() else { return json }
    guard let type = catalog.visibleType(of: kind) else { return nil }
    guard type.layout == .collection, let key = steps.popFirst() else {
      return json(of: type).value(at: steps)
    }
    return table(type).row(key)?.json.value(at: steps)
  }

  /// The JSON text of the whole state.
  ///
  /// Collections are written a record at a time, so that no second copy of them is built.
  package var bytes: [UInt8] { bytes(of: presentTypes) }

  /// The JSON text of a state that has only these kinds.
  package func bytes(of types: [any Record.Type]) -> [UInt8] {
    var output: [UInt8] = []
    output.append(list: types, "{", "}") { output, type in
      output.append(key: type.kind)
      write(type, to: &output)
    }
    return output
  }

  /// The JSON text of the part at a pointer, written like ``bytes``.
  package func bytes(at pointer: Pointer) -> [UInt8]? {
    guard let kind = pointer.steps.first else { return bytes }
    guard pointer.steps.count == 1, let type = catalog.visibleType(of: kind) else {
      return value(at: pointer)?.bytes
    }
    var output: [UInt8] = []
    write(type, to: &output)
    return output
  }

  /// So few records of usual size take well under a millisecond to read and to write.
  package static let fewRecords: Int = 100

  /// Whether the part at a pointer has only a few records.
  package func isSmall(at pointer: Pointer) -> Bool {
    guard let kind = pointer.steps.first else {
      return presentTypes.map { type in table(type).count }.reduce(0, +) <= Self.fewRecords
    }
    guard pointer.steps.count == 1, let type = catalog.visibleType(of: kind) else { return true }
    return table(type).count <= Self.fewRecords
  }

  /// The kinds that are in the JSON. One that is a single record is there only while that is.
  var presentTypes: [any Record.Type] {
    catalog.visibleTypes.filter { type in type.layout == .collection || table(type).count > 0 }
  }

  /// All the records of one kind.
  package func json(of type: any Record.Type) -> JSON {
    switch type.layout {
    case .single:
      return table(type).row(Layout.singleKey)?.json ?? .null
    case .collection:
      let members = table(type).rows.map { row in (row.key, row.json) }
      return .object(JSONObject(members))
    }
  }

  private func write(_ type: any Record.Type, to output: inout [UInt8]) {
    switch type.layout {
    case .single:
      json(of: type).write(to: &output)
    case .collection:
      output.append(list: table(type).rows, "{", "}") { output, row in
        output.append(key: row.key)
        row.write(to: &output)
      }
    }
  }
}
