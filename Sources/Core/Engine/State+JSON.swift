extension State: Equatable {
  /// The state as `get` returns it.
  public var json: JSON {
    .object(JSONObject(Catalog.visibleTypes.map { ($0.kind, json(of: $0)) }))
  }

  /// Compares what `get` would return.
  public static func == (left: State, right: State) -> Bool { left.json == right.json }

  package func value(at pointer: Pointer) -> JSON? {
    guard let kind = pointer.steps.first else { return json }
    guard let type = Catalog.visibleTypes.first(where: { $0.kind == kind }) else { return nil }
    guard type.layout == .collection, pointer.steps.count > 1 else {
      return json(of: type).value(at: pointer.steps.dropFirst())
    }
    return table(type).rows.row(pointer.steps[1])?.json.value(at: pointer.steps.dropFirst(2))
  }

  /// The JSON text of a part. Collections are written a record at a time, so that no second copy of them is built.
  package func bytes(at pointer: Pointer) -> [UInt8]? {
    var output: [UInt8] = []
    if pointer.steps.isEmpty {
      output.append(list: Catalog.visibleTypes, "{", "}") { output, type in
        output.append(key: type.kind)
        write(type, to: &output)
      }
    } else if let type = Catalog.visibleTypes.first(where: { [$0.kind] == pointer.steps }) {
      write(type, to: &output)
    } else {
      return value(at: pointer)?.bytes
    }
    return output
  }

  private func json(of type: any Record.Type) -> JSON {
    let rows = table(type).rows
    if type.layout == .single { return rows.row("")?.json ?? .null }
    return .object(JSONObject(distinct: rows.rows().map { ($0.key, $0.json) }))
  }

  private func write(_ type: any Record.Type, to output: inout [UInt8]) {
    guard type.layout == .collection else { return json(of: type).write(to: &output) }
    output.append(list: table(type).rows.rows(), "{", "}") { output, row in
      output.append(key: row.key)
      row.json.write(to: &output)
    }
  }
}
