import Core
import Host

extension TimeReader {
  /// Reads a typed time in the caller's zone, where `20:00` or `monday` is the last one.
  static var past: TimeReader { TimeReader(now: .now, zone: .system, direction: .past) }
  /// Reads a typed time in the caller's zone, where `20:00` or `monday` is the next one.
  static var future: TimeReader { TimeReader(now: .now, zone: .system, direction: .future) }
}
