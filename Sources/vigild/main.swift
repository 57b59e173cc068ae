import Daemon
import Glibc

exit(launch(arguments: Array(CommandLine.arguments.dropFirst())))
