import Flow
import FlowTesting

typealias TimedMiddleware = Middleware<Int, Int, TestClock>

/// Answers a step of 1 with a step of 100, at once.
let quickReward: TimedMiddleware = Middleware(
  when: { step in step == 1 },
  effect: { _, _, _ in 100 })

/// Answers a step of 1 with a step of 100 after a second, even if it has been cancelled.
let slowReward: TimedMiddleware = Middleware(
  when: { step in step == 1 },
  effect: { _, _, clock in
    try? await clock.sleep(for: .seconds(1))
    return 100
  })

func counter(with middlewares: TimedMiddleware...) -> Feature<Int, Int, TestClock> {
  Feature(initial: 0, reducer: adding, middlewares: middlewares)
}
