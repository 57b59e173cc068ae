import Harness
import Testing

@testable import Core

/// What must hold for the features' declarations, where the compiler cannot check it.
struct CatalogTests {
  let wrongValue: JSON = ["not": ["a value of any parameter"]]

  @Test func noTwoKindsShareAName() {
    let kinds = Catalog.vigil.types.map { $0.kind }
    #expect(Set(kinds).count == kinds.count)
  }

  @Test func noTwoSettingsShareAKey() {
    let keys = Setting.all.map { "\($0.section).\($0.key)" }
    #expect(Set(keys).count == keys.count)
  }

  /// A declared parameter that its action never reads would take any value without a word.
  @Test(arguments: Vocabulary.vigil.actions.map(\.name))
  func eachParameterOfAnActionIsRead(name: String) throws {
    let definition = try Vocabulary.vigil.definition(of: name)
    for parameter in definition.parameters where parameter.kind != .json {
      var arguments = requiredArguments(of: definition.parameters)
      arguments[parameter.name] = wrongValue
      let request = ChangeRequest(
        .command(Command(name, arguments: arguments)), from: .client, in: .vigil)
      let refusal = #expect(throws: Refusal.self) { try Bench().send(request) }
      #expect(refusal?.message.halves(at: ":")?.before == parameter.name)
    }
  }

  @Test(arguments: Vocabulary.vigil.queries.map(\.name))
  func eachParameterOfAQueryIsRead(name: String) throws {
    let parameters = try Vocabulary.vigil.query(name).parameters
    for parameter in parameters {
      var arguments = requiredArguments(of: parameters)
      arguments[parameter.name] = wrongValue
      let refusal = #expect(throws: Refusal.self) {
        try Vocabulary.vigil.question(Command(name, arguments: arguments))
      }
      #expect(refusal?.message.halves(at: ":")?.before == parameter.name)
    }
  }

  /// Otherwise the log and undo would show its name.
  @Test func everyActionAndEventHasPlainWords() {
    let names =
      Catalog.vigil.features.flatMap { $0.actions }.map(\.name) + Vocabulary.vigil.eventNames
    #expect(names.filter { !ChangeWords.knows($0) } == [])
  }

  /// Otherwise `ctl wait` would refuse the event's name, and `ctl doctor` a hook for it.
  @Test func everyEventThatIsRaisedIsListed() throws {
    let bench = try Bench()
    var random = Seeded(12)
    var raised: Set<String> = []
    for _ in 0..<1000 {
      let request = Request(line: Workload.action(&random).bytes[...], from: .client, in: .vigil)
      guard case .change(let change) = try request.kind.get(), (try? bench.send(change)) != nil
      else { continue }
      raised.formUnion(bench.events)
    }
    #expect(raised.count > 10)
    #expect(raised.subtracting(Vocabulary.vigil.eventNames) == [])
  }

  private func requiredArguments(of parameters: [Declaration]) -> JSONObject {
    var arguments = JSONObject()
    for parameter in parameters where parameter.isRequired {
      switch parameter.kind {
      case .time: arguments[parameter.name] = "2026-03-01T12:00:00Z"
      case .day: arguments[parameter.name] = "2026-03-01"
      case .number: arguments[parameter.name] = 1
      case .list: arguments[parameter.name] = ["monday"]
      case .choice(let choices): arguments[parameter.name] = choices[0].json
      case .text where parameter.name == "target": arguments[parameter.name] = "/sync"
      default: arguments[parameter.name] = "1"
      }
    }
    return arguments
  }
}
