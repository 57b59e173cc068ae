/// The features of a store, and the kinds of record that they declare.
///
/// Each ``State`` has its catalog, which is how the engine reaches features that it cannot name.
package final class Catalog: Sendable {
  /// How the name of each bookkeeping kind that came after release 1 begins.
  package static let localPrefix = "local."

  package let features: [any StoreFeature.Type]
  /// Every kind of record.
  package let types: [any Record.Type]
  /// The kinds that are in the state's JSON.
  package let visibleTypes: [any Record.Type]
  /// The kinds that undo takes back, and that a wipe resets.
  package let loggedTypes: [any Record.Type]
  package let numberedTypes: [any Numbered.Type]
  private let typesByKind: [String: any Record.Type]

  package init(of features: [any StoreFeature.Type]) {
    self.features = features
    types = features.flatMap { $0.kinds }
    visibleTypes = types.filter { $0.isVisible }
    loggedTypes = types.filter { $0.isLogged }
    numberedTypes = types.compactMap { $0 as? any Numbered.Type }
    typesByKind = Dictionary(
      uniqueKeysWithValues: types.filter { $0 != RawRecord.self }.map { ($0.kind, $0) })
  }

  /// The type of the records that are stored under the name `kind`, if this release knows it.
  package func type(of kind: String) -> (any Record.Type)? {
    typesByKind[kind]
  }

  /// Reads a stored record. One of a kind that this release does not know is carried along.
  package func row(at address: Address, json: JSON) throws -> any Row {
    guard let type = type(of: address.kind) else {
      return try RawRecord(at: address, json: json).row
    }
    return try type.row(key: address.key, json: json)
  }

  /// Whether these are a later release's own notes, which stay in the database and go nowhere else.
  package func isUnknownBookkeeping(_ kind: String) -> Bool {
    kind.hasPrefix(Self.localPrefix) && type(of: kind) == nil
  }

  package func visibleType(of kind: String) -> (any Record.Type)? {
    visibleTypes.first { $0.kind == kind }
  }
}
