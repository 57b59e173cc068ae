/// One key of `config.ini`, declared once for reading it, for the manual and for the example file.
package struct Setting: Sendable {
  /// These settings, with those of one section together.
  package static func grouped(_ declared: [Setting]) -> [Setting] {
    var settings: [Setting] = []
    for setting in declared {
      let lastOfSection = settings.lastIndex { $0.section == setting.section }
      settings.insert(setting, at: lastOfSection.map { $0 + 1 } ?? settings.count)
    }
    return settings
  }

  package let section: String
  package let key: String
  package let example: String
  package let help: String
  /// Whether its value is a credential, or an address that can hold one. No list shows it.
  package let isSecret: Bool
  /// Reads a value and puts it in its place, or refuses it.
  package let apply: @Sendable (inout Configuration, _ text: String) throws -> Void

  package init(
    _ section: String, _ key: String, example: String, help: String, isSecret: Bool = false,
    apply: @escaping @Sendable (inout Configuration, _ text: String) throws -> Void
  ) {
    self.section = section
    self.key = key
    self.example = example
    self.help = help
    self.isSecret = isSecret
    self.apply = apply
  }

  /// As in `fast.goal`.
  package var name: String { "\(section).\(key)" }

  /// What applies while it is not set, if a value can say that. The example is that value then.
  package var defaultValue: String? {
    var configuration = Configuration()
    guard (try? apply(&configuration, example)) != nil else { return nil }
    return configuration == Configuration() ? example.nonEmpty : nil
  }
}
