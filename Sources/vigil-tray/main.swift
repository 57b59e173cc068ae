import Host
import Reactor

Helper.tray.main { arguments in
  guard arguments.isEmpty else { throw Helper.tray.unknownArguments }
  try Loop.enter { try Tray().run() }
}
