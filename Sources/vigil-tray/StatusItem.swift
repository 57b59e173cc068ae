import Core
import Reactor

/// The icon, as a StatusNotifierItem. It offers itself to each panel that comes along.
@Loop
final class StatusItem {
  /// Only one connection can have this name, so there is only one icon.
  private static let name = "vigil.Tray"
  private static let path = "/StatusNotifierItem"
  private static let interface = "org.kde.StatusNotifierItem"
  private static let watcher = "org.kde.StatusNotifierWatcher"
  private static let iconWidths = [16, 22, 24, 32, 48, 64]
  /// The widest label, for which a panel may keep room.
  private static let labelGuide = "00:00"

  private let bus: Bus
  private var face = Face.daemonIsAway
  private let activate: @Loop () -> Void
  private var slots: [Bus.Slot] = []

  init(on bus: Bus, activate: @escaping @Loop () -> Void) {
    self.bus = bus
    self.activate = activate
  }

  /// Returns `false` if another process shows the icon already.
  func appear() async throws -> Bool {
    let doNotQueue: UInt32 = 4
    let isOwner: UInt32 = 1
    let claim = try bus.message(
      to: Bus.name, "RequestName", [.text(Self.name), .uint32(doNotQueue)])
    guard try await bus.call(claim).readNumber() == isOwner else { return false }

    let newWatcher = "sender='\(Bus.name)',member='NameOwnerChanged',arg0='\(Self.watcher)'"
    slots = [
      try bus.serve(objectAt: Self.path) { [weak self] call in self?.answer(call) },
      try bus.subscribe(toSignals: newWatcher) { [weak self] _ in self?.register() },
    ]
    register()
    return true
  }

  func show(_ new: Face) throws {
    let old = face
    face = new
    if new.ring != old.ring { try emit("NewIcon") }
    if new.label != old.label {
      try emit("XAyatanaNewLabel", [.text(new.label), .text(Self.labelGuide)])
    }
    if new.headline != old.headline || new.detail != old.detail { try emit("NewToolTip") }
  }

  private func register() {
    Loop.task { [bus] in
      let call = try bus.message(
        to: Self.watcher, path: "/StatusNotifierWatcher", "RegisterStatusNotifierItem",
        [.text(bus.uniqueName())])
      do {
        _ = try await bus.call(call)
      } catch let failure as Bus.Failure where failure.isServiceUnknown {
        Log.write(
          .panel, "Waiting for a panel with a tray. GNOME needs its AppIndicator extension.")
      }
    }
  }

  private func emit(_ signal: String, _ values: [BusValue] = []) throws {
    try bus.emit(signal, of: Self.interface, at: Self.path, values)
  }

  private func answer(_ call: BusMessage) -> [BusValue]? {
    switch call.member.after(Self.interface + ".") {
    case "Activate":
      activate()
      return []
    case "SecondaryActivate", "Scroll", "ContextMenu", "ProvideXdgActivationToken":
      return []
    default:
      return call.answer(fromProperties: properties)
    }
  }

  private var properties: [String: BusValue] {
    let noIcon = Self.icon([])
    return [
      "Id": .text("vigil"),
      "Title": .text("Vigil"),
      "Category": .text("ApplicationStatus"),
      "Status": .text("Active"),
      "WindowId": .int32(0),
      "IconName": .text(""),
      "IconThemePath": .text(""),
      "IconPixmap": Self.icon(Self.iconWidths.map(picture)),
      "IconAccessibleDesc": .text(face.headline),
      "AttentionAccessibleDesc": .text(""),
      "OverlayIconName": .text(""),
      "OverlayIconPixmap": noIcon,
      "AttentionIconName": .text(""),
      "AttentionIconPixmap": noIcon,
      "ToolTip": .structure([.text(""), noIcon, .text(face.headline), .text(face.detail)]),
      "ItemIsMenu": .flag(false),
      "Menu": .objectPath(Menu.path),
      "XAyatanaLabel": .text(face.label),
      "XAyatanaLabelGuide": .text(Self.labelGuide),
      "XAyatanaOrderingIndex": .uint32(0),
    ]
  }

  private func picture(width: Int) -> BusValue {
    let side = BusValue.int32(Int32(width))
    return .structure([side, side, .bytes(face.ring.pixels(width: width))])
  }

  private static func icon(_ pictures: [BusValue]) -> BusValue {
    .array(of: "(iiay)", pictures)
  }
}

extension Log.Topic {
  static let panel = Self(name: "panel")
}
