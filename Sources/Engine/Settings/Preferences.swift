/// The settings that reducers may see. None is secret.
///
/// Each feature adds a property for its own ``SettingGroup``, such as `timers`.
package struct Preferences: Sendable, Equatable {
  package var usesTwelveHours: Bool = false
  package var groups: SettingGroups = SettingGroups()

  package init() {}

  package func wording(at now: Instant, in zone: Zone) -> Wording {
    Wording(now: now, zone: zone, usesTwelveHours: usesTwelveHours)
  }
}

/// Addresses and credentials. Only effects see these, so none can get into the state.
///
/// Each feature that talks to a service adds a property for its own ``SettingGroup``.
package struct Services: Sendable, Equatable {
  package var groups = SettingGroups()

  package init() {}
}

/// One feature's settings, as a struct whose `init()` gives the defaults.
package protocol SettingGroup: Sendable, Equatable {
  init()
}

/// At most one group of each type. Only a group that differs from its defaults is held.
package struct SettingGroups: Sendable, Equatable {
  private var groups: [ObjectIdentifier: any SettingGroup] = [:]

  package subscript<Group: SettingGroup>(_: Group.Type) -> Group {
    get {
      guard let stored = groups[ObjectIdentifier(Group.self)], let group = stored as? Group else {
        return Group()
      }
      return group
    }
    set { groups[ObjectIdentifier(Group.self)] = newValue == Group() ? nil : newValue }
  }

  package static func == (left: SettingGroups, right: SettingGroups) -> Bool {
    left.groups.count == right.groups.count && left.groups.values.allSatisfy { right.holds($0) }
  }

  private func holds<Group: SettingGroup>(_ group: Group) -> Bool {
    self[Group.self] == group
  }
}
