import Core
import Host

Helper.app.main { arguments in
  var idleSeconds = Limit.appIdleSeconds
  if !arguments.isEmpty {
    guard arguments.count == 2, arguments[0] == "--idle" else { throw Helper.app.unknownArguments }
    idleSeconds = try Refusal.asUsage { try Length.goal(arguments[1]) }
  }
  try AppServer(idleLimit: .seconds(idleSeconds)).serve()
}
