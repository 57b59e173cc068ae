import Reactor

extension BusMessage {
  /// The reply, if this call asks for one or all of an object's properties.
  func answer(fromProperties properties: [String: BusValue]) -> [BusValue]? {
    switch member {
    case "org.freedesktop.DBus.Properties.GetAll":
      return [.properties(properties)]
    case "org.freedesktop.DBus.Properties.Get":
      _ = readText()  // The interface, of which each object has one.
      guard let name = readText(), let value = properties[name] else { return nil }
      return [.variant(value)]
    default:
      return nil
    }
  }
}
