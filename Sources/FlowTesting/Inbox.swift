import Flow
import Synchronization

/// What a store has done by itself, kept until the test accounts for it.
final class Inbox<State: Sendable, Action: Sendable>: Sendable {
  /// An action that an effect answered with, and the state that it led to.
  struct Answer {
    let action: Action
    let state: State
  }

  private let answers: Mutex<[Answer]> = Mutex([])
  private let problems: Mutex<[Problem<Action>]> = Mutex([])

  var firstAnswer: Answer? {
    answers.withLock { answers in answers.first }
  }

  var firstProblem: Problem<Action>? {
    problems.withLock { problems in problems.first }
  }

  func addAnswer(_ action: Action, leadingTo state: State) {
    answers.withLock { answers in answers.append(Answer(action: action, state: state)) }
  }

  func addProblem(_ problem: Problem<Action>) {
    problems.withLock { problems in problems.append(problem) }
  }

  /// Removes and returns the oldest answer.
  func takeAnswer() -> Answer? {
    answers.withLock { answers in answers.isEmpty ? nil : answers.removeFirst() }
  }
}
