/// One member of a type's JSON form: a name, and the property that it stands for.
///
/// Encoding, decoding and the schema all come from this one declaration, so they cannot disagree.
///
/// It is a class because generic code in another module copies a struct piece by piece, which makes
/// encoding or decoding a record about a tenth slower.
package final class Field<Whole: Sendable>: Sendable {
  package let name: String
  /// Whether the member is left out while it is `null`, `false`, zero or an empty list.
  package let isSparse: Bool
  package let schema: @Sendable () -> JSON
  package let read: @Sendable (Whole) -> JSON
  package let write: @Sendable (inout Whole, JSON) throws -> Void

  package init<Value: Coded>(
    _ name: String, _ path: any WritableKeyPath<Whole, Value> & Sendable, sparse: Bool = false
  ) {
    self.name = name
    isSparse = sparse
    schema = { Value.schema }
    read = { whole in whole[keyPath: path].json }
    write = { whole, json in whole[keyPath: path] = try Value(json: json) }
  }
}
