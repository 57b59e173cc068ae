import Core
import Host
import Posix

extension Checkup {
  /// A hook is a program named after an event, or any program in a folder with this after the name.
  private static let folderSuffix: String = ".d"

  func checkHooks() -> [Finding] {
    let failures = health?.hookFailures ?? []
    var findings = failures.map { failure in
      Finding.fault(
        .hooks, "\(failure.hook): \(failure.error)",
        cure: "Correct the hook. This clears when it next runs well.")
    }
    do {
      let folder = Places.hooks(in: configurationFolder)
      let names = try Files.list(folder).filter { !$0.hasPrefix(".") }
      findings += try names.flatMap { name in try Self.checkHook(named: name, in: folder) }
    } catch {
      findings.append(.fault(.hooks, "\(error)"))
    }
    return findings
  }

  private static func checkHook(named name: String, in folder: String) throws -> [Finding] {
    let path = folder + "/" + name
    let isFolder = name.hasSuffix(folderSuffix)
    let event = isFolder ? String(name.dropLast(folderSuffix.count)) : name
    guard Catalog.events.contains(event) else {
      let suggestion = Catalog.events.suggestion(for: event)
      return [.warning(.hooks, "\(path) is named after no event.\(suggestion)")]
    }
    guard isFolder else { return [checkProgram(at: path)] }
    return try Files.list(path).map { checkProgram(at: path + "/" + $0) }
  }

  private static func checkProgram(at path: String) -> Finding {
    if Files.isExecutable(path) { return .ok(.hooks, path) }
    return .warning(.hooks, "\(path) is not executable.", cure: "chmod +x \(path)")
  }
}
