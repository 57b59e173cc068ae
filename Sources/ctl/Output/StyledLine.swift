import Core

/// A line that is yet to be fitted to a width. It is sanitized here, so it may hold users' text.
struct StyledLine {
  static let blank: StyledLine = StyledLine("")

  private let text: String
  private let style: Style

  init(_ text: String, _ style: Style = .plain) {
    self.text = text.sanitized
    self.style = style
  }

  func cut(to columns: Int) -> String {
    text.cut(to: columns).styled(style)
  }
}
