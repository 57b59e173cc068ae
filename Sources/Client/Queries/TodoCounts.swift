import Core

extension Client {
  /// How many to-dos there are, whatever the filter.
  public struct TodoCounts: Sendable, Equatable {
    /// How many are still to be done, and not hidden.
    public let open: Int
    /// How many are hidden until a later day.
    public let waiting: Int
    /// How many are done.
    public let completed: Int
    /// The stored filter, which a list follows unless it is given another.
    public let filter: Filter

    init(json: JSON) throws {
      open = try Int(json: json["open"])
      waiting = try Int(json: json["waiting"])
      completed = try Int(json: json["completed"])
      filter = try Filter(json: json["filter"])
    }
  }
}
