/// Every limit on what clients send. `docs/protocol.md` lists them for users.
package enum Limit {
  package static let requestLine: Int = 16 << 20
  package static let nesting: Int = JSON.nestingLimit
  /// JSON values in one request, which bounds the memory that parsing it takes.
  package static let values: Int = 2_000_000
  package static let text: Int = String.sizeLimit
  /// Characters in the name of a timer or a tag.
  package static let name: Int = 128
  /// Bytes in a `once` key or a `ref`.
  package static let key: Int = 1024
  package static let connections: Int = 1024
  package static let importedFile: Int = 128 << 20
}

/// The release, and the version of the wire, which only ever gains members.
package enum Version {
  package static let release: String = "1.0.0"
  package static let wire: Int = 1
}
