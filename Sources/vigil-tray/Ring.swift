import Core
import Glibc

/// The icon: a ring that fills clockwise from the top. Its colours show on light and dark panels.
struct Ring: Equatable {
  enum Kind {
    case idle
    case fasting
    case eating
    /// A full ring with a dot in it, so that it differs by more than its colour.
    case reached
  }

  private struct Colour {
    let red: UInt8
    let green: UInt8
    let blue: UInt8
    var opacity = 1.0
  }

  static let empty = Ring(.idle, progress: 0)
  static let reached = Ring(.reached, progress: 1)

  /// A smaller step would not show in a panel.
  private static let steps = 60.0
  // As parts of the icon's width.
  private static let radius = 0.37
  private static let thickness = 0.17
  private static let dotRadius = 0.14

  private static let track = Colour(red: 140, green: 146, blue: 152, opacity: 0.6)
  private static let green = Colour(red: 46, green: 184, blue: 125)
  private static let amber = Colour(red: 232, green: 160, blue: 48)

  private let kind: Kind
  private let progress: Double

  init(_ kind: Kind, progress: Double) {
    self.kind = kind
    // A ring that has only just begun must not look like an idle one.
    let fewestSteps = kind == .idle ? 0.0 : 3.0
    let steps = (min(progress, 1) * Self.steps).rounded(.down)
    self.progress = max(steps, fewestSteps) / Self.steps
  }

  /// Alpha, red, green and blue for each pixel of a square, row by row.
  func pixels(width: Int) -> [UInt8] {
    let size = Double(width)
    let centres = (0..<width).map { position in (Double(position) + 0.5) / size - 0.5 }
    return centres.flatMap { y in centres.flatMap { x in pixel(x: x, y: y, size: size) } }
  }

  /// `x` and `y` count from the middle, in parts of the width.
  private func pixel(x: Double, y: Double, size: Double) -> [UInt8] {
    let distance = hypot(x, y)
    let depthInRing = Self.thickness / 2 - abs(distance - Self.radius)
    let depthInDot = kind == .reached ? Self.dotRadius - distance : -1
    let pixelsInside = max(depthInRing, depthInDot) * size
    // An edge that runs through a pixel covers a part of it.
    let coverage = min(max(pixelsInside + 0.5, 0), 1)

    let turn = 0.5 - atan2(x, y) / (2 * .pi)
    let filling = kind == .eating ? Self.amber : Self.green
    let colour = turn < progress || progress == 1 ? filling : Self.track
    return [UInt8(coverage * colour.opacity * 255), colour.red, colour.green, colour.blue]
  }
}
