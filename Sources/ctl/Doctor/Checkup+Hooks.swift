import Core
import Host
import Posix

extension Checkup {
  /// A hook is a program named after an event, or any program in a folder with this after the name.
  private static let folderSuffix: String = ".d"

  func checkHooks() -> [Finding] {
    let failures = health?.report.hookFailures ?? []
    var findings = failures.map { failure in
      Finding.fault(
        .hooks, "\(failure.hook): \(failure.error)",
        cure: "Correct the hook. This clears when it next runs well.")
    }
    do {
      let folder = Places.hooks(in: configurationFolder)
      let names = try Files.list(folder).filter { !$0.hasPrefix(".") }
      findings += try names.flatMap { name in try checkHook(named: name, in: folder) }
    } catch {
      findings.append(.fault(.hooks, "\(error)"))
    }
    return findings
  }

  private func checkHook(named name: String, in folder: String) throws -> [Finding] {
    let path = folder + "/" + name
    let isFolder = name.hasSuffix(Self.folderSuffix)
    let event = isFolder ? String(name.dropLast(Self.folderSuffix.count)) : name
    guard Vocabulary.vigil.eventNames.contains(event) else {
      let suggestion = Vocabulary.vigil.eventNames.suggestion(for: event)
      return [.warning(.hooks, "\(path) is named after no event.\(suggestion)")]
    }
    guard isFolder else { return checkProgram(at: path) }
    return try Files.list(path).flatMap { checkProgram(at: path + "/" + $0) }
  }

  private func checkProgram(at path: String) -> [Finding] {
    guard Files.isExecutable(path) else {
      return [.warning(.hooks, "\(path) is not executable.", cure: "chmod +x \(path)")]
    }
    do {
      try HookSafety.check(path, inConfiguration: configurationFolder)
      return [.ok(.hooks, path)]
    } catch {
      let isListed = health?.report.hookFailures.contains {
        $0.hook == path && $0.error == "\(error)"
      }
      return isListed == true ? [] : [.fault(.hooks, "\(path): \(error)")]
    }
  }
}
