import Core
import Reactor

/// The icon's menu, by the dbusmenu protocol.
///
/// Its rows never change their place or meaning, and are only hidden. So a menu that was opened
/// before a change cannot start a fast where it said "End fast".
@Loop
final class Menu {
  enum Row: Int32, CaseIterable {
    case headline = 1
    case detail
    case separator
    case start
    case end
    case open
    case quit
  }

  static let path = "/MenuBar"
  private static let interface = "com.canonical.dbusmenu"
  private static let rootID: Int32 = 0
  private static let layoutRevision: UInt32 = 1

  private let bus: Bus
  private var face = Face.daemonIsAway
  private let choose: @Loop (Row) -> Void
  private var slot: Bus.Slot?

  init(on bus: Bus, choose: @escaping @Loop (Row) -> Void) throws {
    self.bus = bus
    self.choose = choose
    slot = try bus.serve(objectAt: Self.path) { [weak self] call in self?.answer(call) }
  }

  func show(_ new: Face) throws {
    let ids = Row.allCases.map(\.rawValue)
    let before = properties(of: ids)
    face = new
    let after = properties(of: ids)
    guard after != before else { return }
    let removed = BusValue.array(of: "(ias)", [])
    try bus.emit("ItemsPropertiesUpdated", of: Self.interface, at: Self.path, [after, removed])
  }

  private func answer(_ call: BusMessage) -> [BusValue]? {
    let noIDs = BusValue.array(of: "i", [])
    switch call.member.after(Self.interface + ".") {
    case "GetLayout":
      return call.readSignedNumber().map { id in [.uint32(Self.layoutRevision), layout(below: id)] }
    case "GetGroupProperties":
      let ids = call.readArray(of: "i", call.readSignedNumber)
      return [properties(of: ids.isEmpty ? Row.allCases.map(\.rawValue) : ids)]
    case "GetProperty":
      guard let id = call.readSignedNumber(), let name = call.readText() else { return nil }
      return properties(ofItem: id)[name].map { value in [.variant(value)] }
    case "Event":
      return handleEvent(in: call).map { _ in [] }
    case "EventGroup":
      _ = call.readArray(of: "(isvu)") { call.readStructure(of: "isvu") { handleEvent(in: call) } }
      return [noIDs]
    case "AboutToShow":
      return [.flag(false)]
    case "AboutToShowGroup":
      return [noIDs, noIDs]
    default:
      return call.answer(fromProperties: [
        "Version": .uint32(3), "Status": .text("normal"), "TextDirection": .text("ltr"),
        "IconThemePath": .texts([]),
      ])
    }
  }

  /// Returns the event's name, or `nil` if the call has no event.
  private func handleEvent(in call: BusMessage) -> String? {
    guard let id = call.readSignedNumber(), let name = call.readText() else { return nil }
    if name == "clicked", let row = Row(rawValue: id) { choose(row) }
    return name
  }

  private func layout(below id: Int32) -> BusValue {
    let rows = id == Self.rootID ? Row.allCases : []
    let children = rows.map { row in BusValue.variant(layout(below: row.rawValue)) }
    return .structure([.int32(id), .properties(properties(ofItem: id)), .array(of: "v", children)])
  }

  private func properties(of ids: [Int32]) -> BusValue {
    let items = ids.map { id in
      BusValue.structure([.int32(id), .properties(properties(ofItem: id))])
    }
    return .array(of: "(ia{sv})", items)
  }

  private func properties(ofItem id: Int32) -> [String: BusValue] {
    func row(_ label: String, isEnabled: Bool = true, isVisible: Bool = true) -> [String: BusValue]
    {
      ["label": .text(label), "enabled": .flag(isEnabled), "visible": .flag(isVisible)]
    }
    return switch Row(rawValue: id) {
    case .headline: row(face.headline, isEnabled: false)
    case .detail: row(face.detail, isEnabled: false, isVisible: !face.detail.isEmpty)
    case .separator: ["type": .text("separator")]
    case .start: row("Start fast", isVisible: face.offer == .start)
    case .end: row("End fast", isVisible: face.offer == .end)
    case .open: row("Open Vigil")
    case .quit: row("Quit")
    case nil: ["children-display": .text("submenu")]
    }
  }
}
