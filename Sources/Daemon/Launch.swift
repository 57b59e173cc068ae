import Core
import Host
import Posix
import Storage

private enum ExitStatus: Int32 {
  case success = 0
  case failure = 1
  case wrongUsage = 2
}

/// What `vigild`'s command line asks for.
private enum Mode {
  case serve
  case version
  case help
  case listBackups
  case restore(file: String?)
  case beginAnew

  init?(_ arguments: [String]) {
    switch (arguments.first, arguments.count) {
    case (nil, _): self = .serve
    case ("--version", 1): self = .version
    case ("--help", 1), ("-h", 1): self = .help
    case ("--restore", 1...2): self = .restore(file: arguments.dropFirst().first)
    case ("--backups", 1): self = .listBackups
    case ("--new", 1): self = .beginAnew
    default: return nil
    }
  }
}

/// Runs `vigild`, and returns its exit status.
package func launch(arguments: [String]) -> Int32 {
  guard let mode = Mode(arguments) else {
    let written = arguments.joined(separator: " ").quoted
    complain("Unknown arguments \(written). See \"vigild --help\".")
    return ExitStatus.wrongUsage.rawValue
  }

  CurrentProcess.createFilesPrivately()
  let folder = DataFolder(Places.data)
  do {
    try run(mode, in: folder)
    return ExitStatus.success.rawValue
  } catch let error as StorageError {
    complain(Refusal(storage: error, path: folder.database).message)
  } catch {
    complain("\(error)")
  }
  return ExitStatus.failure.rawValue
}

private func run(_ mode: Mode, in folder: DataFolder) throws {
  switch mode {
  case .serve:
    try prepareProcess()
    try Loop.enter { try Daemon(folder: folder).run() }
  case .version:
    try say("vigild \(Version.release)")
  case .help:
    let options = DaemonUsage.options.map { name, help in "  \(name)\n      \(help)" }
    let heading = ["Usage: vigild [OPTION]", "", DaemonUsage.summary, ""]
    try say((heading + options).joined(separator: "\n"))
  case .restore(let file):
    try say(Restorer(in: folder).restore(from: file))
  case .listBackups:
    try say(Restorer(in: folder).list())
  case .beginAnew:
    try say(DatabaseFile.beginAnew(in: folder))
  }
}

private func prepareProcess() throws {
  // Blocked before any thread starts, so that they all reach the event loop.
  try Signal.block([.terminate, .interrupt, .hangUp, .childEnded])
  // If the parent ignored this one, hooks would be reaped before their status could be read.
  Signal.childEnded.restoreDefault()
  // Each of these then fails the call in question, which is reported.
  Signal.brokenPipe.ignore()
  Signal.fileTooLarge.ignore()

  SystemZone.prepareToFollow()

  // One for each client, and as many again for hooks, files and services.
  try CurrentProcess.raiseDescriptorLimit(to: Limit.connections * 2)
  Allocator.configure(largeBlock: 1.mebibytes, arenas: 2)
}

private func say(_ text: String) throws {
  try Descriptor.output.write(line: text)
}

private func complain(_ text: String) {
  // There is nowhere left to report an error stream that cannot be written.
  try? Descriptor.error.write(line: "vigild: \(text)")
}
