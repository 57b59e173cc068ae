/// The JSON text of an object whose closing brace has not been written yet.
///
/// Large parts of a message are written once and used many times: a patch goes to every watcher,
/// each with a `ref` of its own, and a stored reply is sent again for a retry. Parsing them again
/// to add one member would cost more than the change did. This is the only place that joins JSON
/// as text, and ``ReplyLine`` is the only one that cuts it.
package struct OpenObject: Sendable {
  /// The text so far.
  package private(set) var bytes: [UInt8]

  /// Begins with the members of `object`.
  package init(_ object: JSON) {
    self.init(reopening: object.bytes)
  }

  /// Begins with the members in the text of a whole object.
  package init(reopening text: consuming [UInt8]) {
    text.removeLast()
    bytes = text
  }

  /// What ends a message: its `ref`, if it has one, the brace and the newline.
  package static func ending(ref: JSON?) -> [UInt8] {
    var ending: [UInt8] = []
    if let ref {
      ending.append(.ascii(","))
      ending.append(key: "ref")
      ref.write(to: &ending)
    }
    ending.append(text: "}\n")
    return ending
  }

  /// The text of the whole object.
  package consuming func closed() -> [UInt8] {
    bytes.append(.ascii("}"))
    return bytes
  }

  /// The text of the whole object, on a line.
  package consuming func line() -> [UInt8] {
    bytes += Self.ending(ref: nil)
    return bytes
  }

  package mutating func append(_ key: String, _ value: JSON) {
    append(key, encoding: value)
  }

  package mutating func append(_ key: String, encoding value: some Coded) {
    append(keyOfNextValue: key)
    value.write(to: &bytes)
  }

  /// Adds a member whose value is JSON text already.
  package mutating func append(_ key: String, text: [UInt8]) {
    append(keyOfNextValue: key)
    bytes += text
  }

  /// Adds an array whose elements `produce` hands over one by one, so that none has to be kept.
  package mutating func append(_ key: String, elements produce: ((JSON) -> Void) -> Void) {
    append(keyOfNextValue: key)
    bytes.append(.ascii("["))
    var isFirst = true
    produce { element in
      if !isFirst { bytes.append(.ascii(",")) }
      isFirst = false
      element.write(to: &bytes)
    }
    bytes.append(.ascii("]"))
  }

  /// Adds every member in the text of another object, which must have at least one.
  package mutating func append(membersOf text: [UInt8]) {
    separate()
    bytes += text.dropFirst().dropLast()
  }

  /// Adds only a key. The caller sends the value's text right after these bytes.
  package mutating func append(keyOfNextValue key: String) {
    separate()
    bytes.append(key: key)
  }

  private mutating func separate() {
    let hasMembers = bytes.count > "{".utf8.count
    if hasMembers { bytes.append(.ascii(",")) }
  }
}
