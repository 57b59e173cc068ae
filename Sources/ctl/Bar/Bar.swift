import Client
import Core
import Host
import Posix

/// A topic in a bar's style, with the data that was last fetched for it.
///
/// A bar always has a line to show: if the daemon cannot be asked, the line says so.
final class Bar {
  /// A bar such as tmux waits for its line, so it must not be held up for long.
  static let fetchTimeout: Duration = .milliseconds(1500)
  private static let clickTimeout: Duration = .seconds(5)
  private static let notRunning: String = "The daemon is not running. \"ctl doctor\" says why."

  let style: BarStyle
  private(set) var isOffline: Bool = true
  private let topic: any BarTopic
  private var display = Display.blank
  private var view: BarView = Bar.offlineView(reason: notRunning)

  init(topic: any BarTopic, style: BarStyle) {
    self.topic = topic
    self.style = style
  }

  /// The part of the state whose changes call for a `refresh`.
  var pointer: String { type(of: topic).pointer }

  func printOnce() throws {
    // i3blocks runs the command again for a click, and names the button in this variable.
    if style == .i3blocks, let text = Environment["BLOCK_BUTTON"], let number = Int(text),
      let button = MouseButton(rawValue: number)
    {
      click(button)
    }
    refresh()
    try Terminal.print(line(at: .now))
  }

  /// Fetches the topic's data, and the settings for showing it.
  func refresh() {
    do {
      let connection = try Connection()
      display = try connection.ask(.display, timeout: Self.fetchTimeout)
      view = try topic.fetch(from: connection, timeout: Self.fetchTimeout)
      isOffline = false
    } catch {
      goOffline(because: error)
    }
  }

  func goOffline(because error: any Error) {
    view = Self.offlineView(reason: error is Unreachable ? Self.notRunning : error.withCommands)
    isOffline = true
  }

  func click(_ button: MouseButton) {
    guard let command = topic.command(for: button) else { return }
    do {
      try Connection().request(command.json, timeout: Self.clickTimeout)
    } catch {
      // A click that is refused must not end the bar.
      Terminal.warn(error.withCommands.sanitized)
    }
  }

  func line(at time: Instant) -> String {
    let wording = display.wording(at: time, in: .system)
    return style.line(for: view(wording), topicName: type(of: topic).name)
  }

  /// Whether time alone has made the data outdated, as the end of the plan's day does.
  func isStale(at time: Instant) -> Bool {
    view(display.wording(at: time, in: .system)).staleAt.map { $0 <= time } ?? false
  }

  private static func offlineView(reason: String) -> BarView {
    { _ in BarContent(text: "vigil offline", tooltip: [reason], mood: .offline) }
  }
}
