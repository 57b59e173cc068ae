extension JSON {
  /// The RFC 6902 patch that turns this document into `new`.
  ///
  /// An array that differs is replaced whole.
  public func patch(to new: JSON) -> [JSON] {
    var patch: [JSON] = []
    Self.diff(self, new, at: [], into: &patch)
    return patch
  }

  /// Appends the operations that turn `old` into `new`, both of which are at `steps` in their
  /// document. `nil` means that nothing is there.
  package static func diff(
    _ old: JSON?, _ new: JSON?, at steps: [String], into patch: inout [JSON]
  ) {
    var path: JSON { .string(Pointer(steps: steps).description) }

    switch (old, new) {
    case (.object(let oldMembers), .object(let newMembers)):
      for (key, oldValue) in oldMembers where newMembers[key] != oldValue {
        diff(oldValue, newMembers[key], at: steps + [key], into: &patch)
      }
      for (key, newValue) in newMembers where oldMembers[key] == nil {
        diff(nil, newValue, at: steps + [key], into: &patch)
      }
    case (let old?, let new?):
      if old != new { patch.append(["op": "replace", "path": path, "value": new]) }
    case (nil, let new?):
      patch.append(["op": "add", "path": path, "value": new])
    case (.some, nil):
      patch.append(["op": "remove", "path": path])
    case (nil, nil):
      break
    }
  }
}
