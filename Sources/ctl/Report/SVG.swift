/// What the report's figures have in common. Nothing is escaped: no user's text gets here.
enum SVG {
  /// The width of every figure, in its own units.
  static let width: Int = 900
  /// The room for labels to the left of a plot.
  static let leftMargin: Int = 34

  static func text(_ label: String, x: Int, y: Int) -> String {
    "<text x=\"\(x)\" y=\"\(y)\">\(label)</text>"
  }

  /// `description` is what a screen reader says in place of the marks.
  static func figure(_ marks: [String], height: Int, description: String) -> String {
    """
    <figure><svg viewBox="0 0 \(width) \(height)" role="img" aria-label="\(description)">\
    \(marks.joined())</svg></figure>
    """
  }
}
