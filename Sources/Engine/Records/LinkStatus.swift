/// How this store's link to something outside stands, such as to a phone. It is a single record that
/// follows from bookkeeping, which neither an undo nor an import touches.
package protocol LinkStatus: Record, Fielded {}

extension LinkStatus {
  package var key: String { Layout.singleKey }

  /// Undo takes back no pairing and no setup, so the status stays.
  package static func restoring(_ before: Self?, after: Self?, current: Self?) -> Self? {
    current
  }

  /// Another store's link says nothing about this one, so it is left out.
  package static func merge(
    _ records: [Self], in transaction: inout Transaction, _ merge: inout Merge
  ) {}
}
