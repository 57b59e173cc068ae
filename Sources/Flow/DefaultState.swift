/// A state that has a default, so that its feature needs no initial value.
public protocol DefaultState {
  /// Makes the default state.
  init()
}
