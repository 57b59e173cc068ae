/// A value in a D-Bus message, of one of the types that Vigil uses.
package indirect enum BusValue: Equatable, Sendable {
  case text(String)
  case objectPath(String)
  case flag(Bool)
  case byte(UInt8)
  case int32(Int32)
  case uint32(UInt32)
  case bytes([UInt8])
  /// An empty array still has a type, so it names the signature of its elements.
  case array(of: String, [BusValue])
  case structure([BusValue])
  case variant(BusValue)
  /// A dictionary from text to variants.
  case properties([String: BusValue])

  package static func texts(_ texts: [String]) -> BusValue {
    .array(of: "s", texts.map(text))
  }

  /// D-Bus's spelling of its type.
  var signature: String {
    switch self {
    case .text: "s"
    case .objectPath: "o"
    case .flag: "b"
    case .byte: "y"
    case .int32: "i"
    case .uint32: "u"
    case .bytes: "ay"
    case .array(let element, _): "a" + element
    case .structure(let members): "(" + members.map(\.signature).joined() + ")"
    case .variant: "v"
    case .properties: "a{sv}"
    }
  }
}
