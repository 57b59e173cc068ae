import Flow

/// A state that holds counters in each of the four ways that a scope can name.
struct Parent: DefaultState, Equatable {
  var part: Int = 0
  var optional: Int?
  var keyed: [String: Int] = ["a": 0, "b": 0]
  var list: [Int] = [0, 0]
}

enum ParentAction: Equatable {
  case part(Int)
  case optional(Int)
  case keyed(String, Int)
  case list(Int, Int)
}

typealias CounterScope = Scope<Parent, ParentAction, Int, Int>

private let partScope: CounterScope = .part(
  \.part,
  extract: { action in
    guard case .part(let step) = action else { return nil }
    return step
  },
  embed: { step in .part(step) })

private let optionalScope: CounterScope = .optional(
  \.optional,
  extract: { action in
    guard case .optional(let step) = action else { return nil }
    return step
  },
  embed: { step in .optional(step) })

private let keyScope: CounterScope = .key(
  \.keyed,
  extract: { action in
    guard case .keyed(let key, let step) = action else { return nil }
    return (key, step)
  },
  embed: { key, step in .keyed(key, step) })

private let indexScope: CounterScope = .index(
  \.list,
  extract: { action in
    guard case .list(let index, let step) = action else { return nil }
    return (index, step)
  },
  embed: { index, step in .list(index, step) })

let scopes: [CounterScope] = [partScope, optionalScope, keyScope, indexScope]

let parentReducer: Reducer<Parent, ParentAction> = .combine(
  adding.lifted(to: partScope), adding.lifted(to: optionalScope),
  adding.lifted(to: keyScope), adding.lifted(to: indexScope))
