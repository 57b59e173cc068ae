import Posix

// A server that goes away should show as an error, and not end the run without a word.
Signal.brokenPipe.ignore()

let sections: KeyValuePairs<String, () async throws -> Void> = [
  "status": measureStatus,
  "redis": measureAgainstRedis,
  "reads": measureLongReads,
  "large": measureLargeChanges,
  "waiting": measureWaitingForLargeChanges,
  "search": measureSearch,
  "tracking": measureTracking,
  "imports": measureImports,
  "batches": measureBatches,
  "size": measureLargeStores,
  "idle": measureIdle,
  "years": measureYears,
  "sync": measureSync,
  "app": measureApp,
  "phone": measurePhone,
  "flow": measureFlow,
]

/// The sections that the command line names. If it names none, all of them run.
let chosen: [String] = Array(CommandLine.arguments.dropFirst())

try printTableHead()
for (name, measure) in sections where chosen.isEmpty || chosen.contains(name) {
  try await measure()
}
