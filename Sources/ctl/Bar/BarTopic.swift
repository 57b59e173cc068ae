import Client
import Core
import Host

/// What a bar shows, before any bar's markup.
struct BarContent {
  var text: String
  var tooltip: [String]
  var percentage: Int = 0
  var mood: Mood
  /// When its data must be fetched again, although the store has not changed.
  var staleAt: Instant?
}

/// How fetched data looks at any time after that. A clock that ticks thus needs no new fetch.
typealias BarView = (Wording) -> BarContent

/// What the command line says about a bar's text.
struct BarOptions {
  let template: Template?
  let timer: String
  /// The words that narrow the to-dos.
  let filter: [String]
}

/// What a bar is about.
protocol BarTopic: SendableMetatype {
  /// The operand that asks for it.
  static var name: String { get }
  /// What a template may hold, with the meaning of each.
  static var placeholders: KeyValuePairs<String, String> { get }
  /// Those of another topic, which its template may hold too.
  static var borrowedPlaceholders: KeyValuePairs<String, String> { get }
  /// The part of the state whose changes call for a new fetch.
  static var pointer: String { get }

  init(options: BarOptions)

  /// Refuses options that only the daemon can judge. A bar would show them as being offline.
  func checkOptions() throws
  func fetch(from connection: Connection, timeout: Duration) throws -> BarView
  /// What a click does, if anything.
  func command(for button: MouseButton) -> Command?
}

extension BarTopic {
  static var borrowedPlaceholders: KeyValuePairs<String, String> { [:] }

  static var nextMidnight: Instant { Zone.system.midnight(of: Zone.system.local(.now).day + 1) }

  func checkOptions() {}
  func command(for button: MouseButton) -> Command? { nil }
}
