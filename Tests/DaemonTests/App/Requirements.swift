import Harness
import Testing

// `scripts/report-skipped` puts a reason after the number of tests that have it.
extension Trait where Self == ConditionTrait {
  static var needsNode: Self {
    .enabled(if: Project.hasProgram("node"), "without Node (install nodejs)")
  }
}
