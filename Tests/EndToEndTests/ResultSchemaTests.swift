import Core
import Harness
import Testing

struct ResultSchemaTests {
  /// What the queries need, or what makes their answers fuller.
  private static let arguments: [String: JSON] = [
    "history": ["running": true],
    "stats": ["from": "2000-01-01", "to": "2100-01-01"],
    "periods": ["by": "day"],
    "measurement.trend": ["kind": "weight"],
    "measurement.periods": ["kind": "weight", "by": "week"],
    "review": ["from": "2026-01-01"],
    "todo": ["id": "last"],
    "entries": ["search": "fine"],
    "record": ["kind": "todos", "id": "last"],
    "calendar": ["from": "2026-01-01", "to": "2026-12-31"],
    "parse": ["as": "todo", "text": "Salt +shop due:fri"],
  ]

  @Test(.needsNtfy) func everyAnswerFitsItsSchema() throws {

    let sandbox = try Sandbox(config: "[cloud]\nurl = http://127.0.0.1:1/\n[fast]\nmonday = 18h")
    let ntfy = try Ntfy(sandbox)
    try ntfy.start()
    try sandbox.shell(
      """
      ctl history add '2026-01-01 20:00' +16h
      ctl history add '2026-01-02 20:00' +36h --note Long
      ctl journal --at '2026-01-03 12:00' Fine @mood
      ctl plan mon-thu 16h 20:00 --from 2026-01-01; ctl rest tomorrow
      ctl start
      ctl pomodoro Report
      ctl todo add Salt +shop due:today repeat:weekly
      ctl todo add Soup after:1; ctl track add 2h ago 1h ago 2; ctl track 1m ago 2
      ctl weight 80
      ctl sync setup ./sync
      ctl phone setup \(ntfy.url)
      ctl app pair \(ntfy.url) --url https://app.example
      """)
    var answers = JSONObject()
    for query in Vocabulary.vigil.queries {
      let request = (Self.arguments[query.name] ?? [:]).with("query", query.name.json)
      answers[query.name] = try sandbox.send(request)["value"]
    }

    // A member that the schema does not name is a fault here, although a client would skip it.
    let judge = """
      import json, sys
      from jsonschema import Draft202012Validator as Validator
      def close(schema):
          if isinstance(schema, dict) and "properties" in schema:
              schema.setdefault("additionalProperties", False)
          for part in schema.values() if isinstance(schema, dict) else schema:
              if isinstance(part, (dict, list)): close(part)
      answers = json.load(sys.stdin)
      results = answers["schema"]["results"]
      for name, answer in answers.items():
          Validator.check_schema(results[name])
          close(results[name])
          if name != "schema": Validator(results[name]).validate(answer)
      print(Validator(results["today"]).is_valid({**answers["today"], "open": "many"}))
      """
    let verdict = try sandbox.run(
      ["/usr/bin/python3", "-c", judge], input: JSON.object(answers).description)

    #expect(verdict.output == "False\n")
  }
}
