/// What a shell can offer for an operand or an option's value.
enum Values: Sendable {
  case nothing
  case words([String])
  /// The timers' names, each after a prefix such as `timer=`.
  case timers(prefix: String = "")
  /// The tags' names, each after a prefix such as `+`.
  case tags(prefix: String = "")
  case files
}
