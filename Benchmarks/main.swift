import Core
import Glibc
import Posix

signal(SIGPIPE, SIG_IGN)

let sections: KeyValuePairs<String, () async throws -> Void> = [
  "status": measureStatus, "redis": measureAgainstRedis, "size": measureLargeStores,
  "idle": measureIdle,
  "years": measureYears,
  "flow": measureFlow,
]
let chosen: [String] = Array(CommandLine.arguments.dropFirst())

try say("| Work | Measured | Compared with | Ratio | Limit | |\n|---|---|---|---|---|---|")
for (name, measure) in sections where chosen.isEmpty || chosen.contains(name) {
  try await measure()
}
