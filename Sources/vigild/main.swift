import Daemon
import Posix

let status: Int32 = launch(arguments: Array(CommandLine.arguments.dropFirst()))
CurrentProcess.exit(status: status)
