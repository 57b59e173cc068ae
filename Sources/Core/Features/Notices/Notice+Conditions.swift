extension Notice {
  /// Pointers into the state, and the values that they must still have.
  struct Conditions: Coded {
    static var schema: JSON { ["type": "object"] }

    private let values: JSONObject

    /// Makes conditions that always hold.
    init() {
      values = JSONObject()
    }

    /// Makes conditions that hold until a value at one of `pointers` differs from that in `state`.
    init(_ pointers: [Pointer], asIn state: State) {
      let members = pointers.map { pointer in
        (pointer.description, state.value(at: pointer) ?? .null)
      }
      values = JSONObject(members)
    }

    init(json: JSON) throws {
      guard let values = json.object else { throw json.isNot("an object") }
      self.values = values
    }

    var json: JSON { .object(values) }
    var isEmpty: Bool { values.count == 0 }

    func hold(in state: State) -> Bool {
      values.allSatisfy { path, expected in
        // The paths were written from pointers, so only damage spoils one. It then names nothing.
        let value = (try? Pointer(path)).flatMap(state.value(at:)) ?? .null
        return value == expected
      }
    }
  }
}
