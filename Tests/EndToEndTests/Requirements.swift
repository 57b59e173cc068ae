import Harness
import Posix
import Testing

// `scripts/report-skipped` puts a reason after the number of tests that have it.
extension Trait where Self == ConditionTrait {
  static var needsNtfy: Self {
    .enabled(if: Project.hasProgram("ntfy"), "without ntfy (install micromamba)")
  }

  static var needsJrnl: Self {
    .enabled(if: Project.hasProgram("jrnl"), "without jrnl (run scripts/make-venv)")
  }

  static var needsOldLibraries: Self {
    .enabled(
      if: Files.exists(Project.root + "/.build/conda/too-old/complete"),
      "without old libraries (install micromamba, on x86-64)")
  }
}
