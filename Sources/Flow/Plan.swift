/// What a middleware asks of the store: cancel whatever runs under `id`, then start `operation`.
///
/// A plan is made as soon as its action is applied, so that it sees the state of that moment. It is
/// carried out only when the action is committed.
struct Plan<Action> {
  var id: EffectID?
  var operation: (@Sendable () async -> Action?)?
  /// Until this rings, the store ignores further plans that have a cooldown and the same `id`.
  var cooldown: Alarm?
}
