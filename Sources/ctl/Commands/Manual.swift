import Core

extension Subcommand {
  private static let documents: KeyValuePairs<String, @Sendable () -> String> = [
    "bash": { Completions.bash }, "zsh": { Completions.zsh }, "fish": { Completions.fish },
    "config": { Reference.exampleConfiguration },
    "reference": { Reference.markdown }, "ctl.1": { ManPage.ctl }, "vigild.1": { ManPage.daemon },
    "vigil-config.5": { ManPage.configuration },
  ]

  static let manual: Subcommand = Subcommand(
    name: "manual", operands: "DOCUMENT",
    summary: "Prints an example configuration, shell completions or a manual page.",
    details: "DOCUMENT is \(documents.map(\.key).listed("or")).", choices: { documents.map(\.key) },
    examples: ["ctl manual config"]
  ) { invocation in
    let document =
      try documents.first { $0.key == invocation.operands.first }
      ?! UsageError("Name one of \(documents.map(\.key).listed("or")).")
    try Terminal.print(document.value())
  }
}
