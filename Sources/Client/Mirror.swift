import Core
import Posix

/// A copy of the daemon's state. Patches apply to its JSON, so parts and fields of a later release do no harm.
struct Mirror {
  private var document: JSON
  private(set) var state: State = State()

  init(snapshot: JSON) throws {
    document = snapshot["value"]
    state.rev = try Int(json: snapshot["rev"])
    for type in Catalog.visibleTypes {
      for key in type.layout == .single ? [""] : document[type.kind].object?.keys ?? [] {
        decode(type, key)
      }
    }
  }

  /// Calls `receive` with each state until `stop` becomes readable.
  static func follow(_ feed: Feed, until stop: Descriptor, receive: (State) -> Void) throws {
    var mirror: Mirror?
    while true {
      switch try feed.next(or: [.reading(stop)]) {
      case .snapshot(let message, _): mirror = try Mirror(snapshot: message)
      case .change(let message, _):
        do { try mirror?.apply(message) } catch {
          feed.restart()
          continue
        }
      case .resumed, .offline: continue
      case .woken: return
      }
      if let mirror { receive(mirror.state) }
    }
  }

  private mutating func apply(_ change: JSON) throws {
    state.rev = try Int(json: change["rev"])
    var touched: [(type: any Record.Type, key: String)] = []
    for operation in change["patch"].array ?? [] {
      try document.perform(operation)
      let steps = try Pointer(String(json: operation["path"])).steps
      guard let type = Catalog.visibleTypes.first(where: { $0.kind == steps.first }) else {
        continue
      }
      touched.append(
        (
          type,
          try type.layout == .single ? "" : steps.dropFirst().first
            ?! Refusal.invalid("A whole collection changed.")
        ))
    }
    for (type, key) in touched { decode(type, key) }
  }

  /// A record with a value that this release does not know, such as a new phase, stays as it was last understood.
  private mutating func decode(_ type: any Record.Type, _ key: String) {
    guard let json = document.value(at: type.layout == .single ? [type.kind] : [type.kind, key])
    else {
      return _ = state.set(type, key, nil)
    }
    if let row = try? type.row(key: key, json: json) { state.set(type, key, row) }
  }
}
