// Nearly every type of the daemon runs on the loop, or logs.
@_exported import Reactor
