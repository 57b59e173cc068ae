/// What screens show across features. Each view answers from one revision.
enum ViewsFeature: StoreFeature {
  static var queries: [Query] {
    [
      TodayQuestion.query, ActiveQuestion.query, DisplayQuestion.query, CalendarQuestion.query,
      ReportQuestion.query, YearsQuestion.query, ReviewQuestion.query, TrendsQuestion.query,
      TrackingQuestion.query, TimesheetQuestion.query, SearchQuestion.query,
    ]
  }
}
