import Core

extension JSON {
  /// A number from a service, unless it is beyond anything that weather does.
  var measure: Double? { double.flatMap { abs($0) < 1e6 ? $0 : nil } }
  /// A short text from a service.
  var label: String? { string?.shortened(to: 200).trimmed.nonEmpty }
}
