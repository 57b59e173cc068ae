import Flow

/// Every feature of the store. The order is only that in which the manual and the state's JSON
/// list things.
let features: [any StoreFeature.Type] = [
  TimersFeature.self,
  HistoryFeature.self,
  PlanFeature.self,
  PomodoroFeature.self,
  TrackingFeature.self,
  TodosFeature.self,
  JournalFeature.self,
  MeasurementsFeature.self,
  TagsFeature.self,
  SharingFeature.self,
  WeatherFeature.self,
  CloudFeature.self,
  LateFeature.self,
  PhoneFeature.self,
  AppFeature.self,
  SyncFeature.self,
  NoticesFeature.self,
  TransferFeature.self,
  HousekeepingFeature.self,
  ViewsFeature.self,
  InputFeature.self,
]

// Each of these is made when it is first used, so a client pays only for what it needs.

extension Catalog {
  package static let vigil = Catalog(of: Core.features)
}

extension Vocabulary {
  package static let vigil = Vocabulary(of: features)
}

extension Setting {
  /// Every feature's settings, with those of one section together.
  package static let all = grouped(features.flatMap { $0.settings })
}

extension State: DefaultState {
  /// Makes the state of a new store.
  public init() {
    self.init(catalog: .vigil)
  }

  /// Builds a state from a list of changes to a new one.
  public init(_ changes: [Change], at time: Instant? = nil) throws {
    self = try State().applying(changes, at: time)
  }
}

extension Configuration {
  package init(_ text: String) {
    self.init(text, settings: Setting.all)
  }
}

extension ConfigurationText {
  package init(_ text: String) {
    self.init(text, settings: Setting.all)
  }
}
