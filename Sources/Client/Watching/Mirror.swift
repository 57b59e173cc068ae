import Core
import Posix

/// A copy of the daemon's state.
///
/// Patches apply to its JSON, and then the records that they touched are decoded again. So parts
/// and fields of a later release do no harm, and a change costs only what it changes.
struct Mirror {
  /// Where one record is in the state.
  private struct Location {
    let type: any Record.Type
    let key: String
  }

  private var document: JSON
  private(set) var state: State = State()

  init(snapshot: JSON) throws {
    document = snapshot["value"]
    state.rev = try Int(json: snapshot["rev"])
    for type in Catalog.vigil.visibleTypes {
      for key in keys(of: type) {
        decodeRecord(at: Location(type: type, key: key))
      }
    }
  }

  /// Calls `receive` with each state until `stop` becomes readable.
  static func follow(_ feed: Feed, until stop: Descriptor, receive: (State) -> Void) throws {
    var mirror: Mirror?
    while true {
      switch try feed.next(or: [.reading(stop)]) {
      case .snapshot(let message, _):
        mirror = try Mirror(snapshot: message)
      case .change(let message, _):
        do {
          try mirror?.apply(message)
        } catch {
          // Whatever kept the patch from applying, a new snapshot puts the copy right.
          feed.restart()
          continue
        }
      case .resumed, .offline, .timedOut:
        continue
      case .woken:
        return
      }
      if let mirror { receive(mirror.state) }
    }
  }

  private func keys(of type: any Record.Type) -> [String] {
    if type.layout == .single { return [Layout.singleKey] }
    return document[type.kind].object?.keys ?? []
  }

  private mutating func apply(_ change: JSON) throws {
    state.rev = try Int(json: change["rev"])
    var touched: [Location] = []
    for operation in change["patch"].array ?? [] {
      try document.perform(operation)
      let pointer = try Pointer(String(json: operation["path"]))
      if let location = try Self.location(containing: pointer) { touched.append(location) }
    }
    // A record need not make sense until the last operation has been applied.
    for location in touched {
      decodeRecord(at: location)
    }
  }

  /// Returns `nil` for a part of the state that this release does not know.
  private static func location(containing pointer: Pointer) throws -> Location? {
    guard let kind = pointer.steps.first, let type = Catalog.vigil.visibleType(of: kind) else {
      return nil
    }
    if type.layout == .single { return Location(type: type, key: Layout.singleKey) }
    guard let key = pointer.steps.dropFirst().first else {
      throw Refusal.invalid("A whole collection changed.")
    }
    return Location(type: type, key: key)
  }

  private mutating func decodeRecord(at location: Location) {
    let pointer = location.type.pointer(toKey: location.key)
    guard let json = document.value(at: pointer.steps) else {
      state.set(location.type, location.key, nil)
      return
    }
    // A record with a value from a later release, such as a new phase, stays as last understood.
    guard let row = try? location.type.row(key: location.key, json: json) else { return }
    state.set(location.type, location.key, row)
  }
}
