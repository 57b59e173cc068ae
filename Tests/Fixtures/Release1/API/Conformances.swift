import Client
import Core
import Flow
import FlowTesting

/// Each line compiles only while its type has the conformances that it had in release 1.
func checkConformances() {
  checkFlowConformances()
  checkCoreConformances()
  checkClientConformances()
  checkAssociatedTypes()
}

private func checkFlowConformances() {
  let _: any Actor.Type = Flow.Store<Int, Int, Void>.self
  let _: any Sendable.Type = Flow.Feature<Int, Int, Void>.self
  let _: any Sendable.Type = Flow.Reducer<Int, Int>.self
  let _: any Sendable.Type = Flow.Middleware<Int, Int, Void>.self
  let _: any Sendable.Type = Flow.Feedback<Int, Int, Void>.self
  let _: any Sendable.Type = Flow.Scope<Int, Int, Int, Int>.self
  let _: any Sendable.Type = Flow.Persistence<Int, Int>.self
  let _: any (AnyObject & Sendable).Type = Flow.Subscription.self
  let _: any (CustomStringConvertible & Sendable).Type = Flow.Problem<Int>.self
  let _: any (AsyncSequence & Sendable).Type = Flow.Values<Int>.self
  let _: any AsyncIteratorProtocol.Type = Flow.Values<Int>.AsyncIterator.self

  // These ask nothing of a state or an action, not even that it be sendable.
  final class Unshared {}
  let _: any Sendable.Type = Reducer<Unshared, Unshared>.self
  let _: any Sendable.Type = Scope<Unshared, Unshared, Unshared, Unshared>.self
  let _: any Sendable.Type = Persistence<Unshared, Unshared>.self

  let _: any AnyObject.Type = FlowTesting.TestStore<Int, Int, Void>.self
  let _: any (AnyObject & Clock).Type = FlowTesting.TestClock.self
  let _: any InstantProtocol.Type = FlowTesting.TestClock.Instant.self
  let _: any (CustomStringConvertible & Error).Type = FlowTesting.TestFailure.self
}

private func checkCoreConformances() {
  let _: any (CustomStringConvertible & Equatable & Sendable).Type = Core.JSON.self
  let _: any ExpressibleByStringInterpolation.Type = Core.JSON.self
  let _: any ExpressibleByIntegerLiteral.Type = Core.JSON.self
  let _: any ExpressibleByBooleanLiteral.Type = Core.JSON.self
  let _: any ExpressibleByArrayLiteral.Type = Core.JSON.self
  let _: any ExpressibleByDictionaryLiteral.Type = Core.JSON.self
  let _: any (Equatable & Sendable & Sequence).Type = Core.JSONObject.self

  let _: any (Comparable & CustomStringConvertible & Hashable & Sendable).Type = Core.Instant.self
  let _: any (Comparable & CustomStringConvertible & Hashable & Sendable).Type = Core.Day.self

  let _: any (Hashable & Sendable).Type = Core.Command.self
  let _: any (CustomStringConvertible & Equatable & Error).Type = Core.Refusal.self
  let _: any (Hashable & RawRepresentable & Sendable).Type = Core.Refusal.Code.self

  let _: any (Equatable & Flow.DefaultState & Sendable).Type = Core.State.self
  let _: any Sendable.Type = Core.State.Change.self
  let _: any Sendable.Type = Core.State.Subject.self
  let _: any Sendable.Type = Core.State.Replacement.self
  let _: any (Sendable & Sequence).Type = Core.Records<Int>.self

  let _: any (Equatable & Identifiable & Sendable).Type = Core.Item.self
  let _: any Sendable.Type = Core.Item.Change.self
  let _: any (Equatable & Identifiable & Sendable).Type = Core.Entry.self
  let _: any Sendable.Type = Core.Entry.Change.self
  let _: any (Equatable & Sendable).Type = Core.Tag.self
  let _: any (Identifiable & Sendable).Type = Core.Fast.self
  let _: any Sendable.Type = Core.GoalTimer.self

  typealias Choice = CaseIterable & Hashable & RawRepresentable & Sendable
  let _: any Choice.Type = Core.Filter.self
  let _: any Choice.Type = Core.GoalTimer.Phase.self
  let _: any Choice.Type = Core.GoalTimer.SharingStatus.self
}

private func checkClientConformances() {
  let _: any Sendable.Type = Client.self
  let _: any Sendable.Type = Client.Reply<Int>.self
  let _: any Sendable.Type = Client.Conditions.self
  let _: any Sendable.Type = Call<Int>.self
  let _: any (CustomStringConvertible & Error).Type = Unreachable.self
}

private func checkAssociatedTypes() {
  let _: Int.Type = Values<Int>.AsyncIterator.Element.self
  let _: Duration.Type = TestClock.Duration.self
  let _: Duration.Type = TestClock.Instant.Duration.self

  let _: String.Type = JSON.StringLiteralType.self
  let _: Int.Type = JSON.IntegerLiteralType.self
  let _: Bool.Type = JSON.BooleanLiteralType.self
  let _: JSON.Type = JSON.ArrayLiteralElement.self
  let _: String.Type = JSON.Key.self
  let _: JSON.Type = JSON.Value.self
  let _: (key: String, value: JSON).Type = JSONObject.Element.self
  let _: AnyIterator<Item>.Type = Records<Item>.Iterator.self

  let _: String.Type = Item.ID.self
  let _: String.Type = Entry.ID.self
  let _: String.Type = Fast.ID.self
  let _: String.Type = Refusal.Code.RawValue.self
  let _: String.Type = Filter.RawValue.self
  let _: String.Type = GoalTimer.Phase.RawValue.self
  let _: String.Type = GoalTimer.SharingStatus.RawValue.self
}
