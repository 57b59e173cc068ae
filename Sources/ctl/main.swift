import Posix

// Writing to a reader that has gone then fails, and the command can end quietly.
Signal.brokenPipe.ignore()
CurrentProcess.exit(status: Program.run().rawValue)
