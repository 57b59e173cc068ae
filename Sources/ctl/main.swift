import Posix

// Writing to a reader that has gone then fails, and the command can end quietly.
Signal.brokenPipe.ignore()
// If the parent ignored this one, the status of an editor or of iconv could not be read.
Signal.childEnded.restoreDefault()
CurrentProcess.exit(status: Program.run().rawValue)
