/// Which days' copies stay, for the local backups and for the cloud alike.
package struct BackupDays {
  /// The latest days that have a copy.
  package let recent: Set<Day>
  /// The first such day in each of the latest months.
  private let monthly: Set<Day>

  package init(among days: [Day]) {
    let sorted = Set(days).sorted()
    let byMonth = Dictionary(grouping: sorted) { day in [day.year, day.month] }
    let firstOfEachMonth = byMonth.values.compactMap(\.first).sorted()
    recent = Set(sorted.suffix(Limit.dailyBackups))
    monthly = Set(firstOfEachMonth.suffix(Limit.monthlyBackups))
  }

  package func keeps(_ day: Day) -> Bool {
    recent.contains(day) || monthly.contains(day)
  }
}
