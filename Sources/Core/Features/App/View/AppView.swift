/// What a phone is shown: a small head, and tables that change a few rows at a time.
///
/// The page answers its screens' queries from these, so they hold the results of every rule: which
/// day a fast is on, its shade, the totals and the trend. `docs/reference/phone-format.md` has the rest.
package struct AppView: Sendable {
  /// Each member is one table.
  package struct Tables: Fielded {
    package static let blank = Tables()
    package static let fields: [Field<Tables>] = [
      Field("summary", \.summary), Field("days", \.days), Field("periods", \.periods),
      Field("points", \.points), Field("readings", \.readings), Field("todos", \.todos),
      Field("entries", \.entries),
    ]

    var summary = ViewSummary.blank
    /// By the day. One of which there is nothing to say is left out.
    var days = Keyed<ViewDay>()
    /// By the unit and the first day, as in `week 2026-03-02`, and `all`.
    var periods = Keyed<ViewPeriod>()
    /// By the day and the kind, as in `2026-03-02 weight`.
    var points = Keyed<ViewPoint>()
    /// These three by their ids.
    var readings = Keyed<ReadingSeries.Listed>()
    var todos = Keyed<ViewTodo>()
    var entries = Keyed<Entry>()
  }

  static let shownKinds: [any Record.Type] =
    [GoalTimer.self, Fast.self, Item.self, Entry.self, Reading.self, Installation.self]
    + PlanFeature.kinds

  package let head: ViewHead
  package let tables: Tables

  /// The phone shows no other timer than the fast, so a pomodoro costs no message.
  static func isAffected(by edit: Edit) -> Bool {
    if edit.type == GoalTimer.self { return edit.key == GoalTimer.fast }
    if edit.type == Fast.self {
      let record: Fast? = (edit.after ?? edit.before)?.record()
      return record?.isFast ?? false
    }
    return shownKinds.contains { kind in kind == edit.type }
  }
}

extension PhoneJob {
  /// It reads the whole history, so it is made away from the event loop.
  package func view(at stamp: Stamp) throws -> AppView {
    var tables = AppView.Tables()
    try tables.addFasts(from: state, at: stamp)
    try tables.addMeasurements(from: state, at: stamp)
    try tables.addRecentRecords(from: state, at: stamp)
    return AppView(head: ViewHead(for: pairing, in: state, at: stamp), tables: tables)
  }
}
