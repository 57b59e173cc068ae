import Glibc

signal(SIGPIPE, SIG_IGN)
exit(Program.run())
