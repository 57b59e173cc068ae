import Core

func checkJSON() throws {
  checkCases()
  checkLiterals()
  checkAccessors()
  checkEquality()
  try checkParsingAndWriting()
  try checkPatches()
  checkObjects()
}

/// Takes a value apart and puts it together again, which uses each case in both directions.
private func rebuilt(_ json: Core.JSON) -> Core.JSON {
  switch json {
  case .null: .null
  case .bool(let value): .bool(value as Bool)
  case .int(let value): .int(value as Int)
  case .double(let value): .double(value as Double)
  case .string(let value): .string(value as String)
  case .array(let elements): .array(elements as [JSON])
  case .object(let members): .object(members as JSONObject)
  @unknown default: fail("Release 1 has no such value.")
  }
}

private func checkCases() {
  let values: [JSON] = [
    .null, .bool(true), .int(1), .double(1.5), .string("a"), .array([.null]), .object(JSONObject()),
  ]
  check(values.map(rebuilt), is: values)
}

private func checkLiterals() {
  let literal: JSON = ["list": [1, true, "a", "b\(2)"]]
  let list: JSON = .array([.int(1), .bool(true), .string("a"), .string("b2")])
  check(literal, is: .object(JSONObject([("list", list)])))

  check(JSON(stringLiteral: "a" as String), is: .string("a"))
  check(JSON(integerLiteral: 1 as Int), is: .int(1))
  check(JSON(booleanLiteral: false as Bool), is: .bool(false))
  check(JSON(arrayLiteral: .int(1), .null), is: .array([.int(1), .null]))
  check(JSON(dictionaryLiteral: ("list", list)), is: literal)
}

private func checkAccessors() {
  check(JSON.bool(true), \.bool, is: true as Bool?)
  check(JSON.int(1), \.bool, is: nil as Bool?)
  check(JSON.string("a"), \.string, is: "a" as String?)
  check(JSON.int(1), \.string, is: nil as String?)
  check(JSON.double(2), \.int, is: 2 as Int?)
  check(JSON.double(2.5), \.int, is: nil as Int?)
  check(JSON.int(2), \.double, is: 2 as Double?)
  check(JSON.array([1]), \.array, is: [1] as [JSON]?)
  check(JSON.null, \.isNull, is: true as Bool)
  check(JSON.bool(false), \.isNull, is: false as Bool)

  let document: JSON = ["a": 1]
  check(document, \.object, is: JSONObject([("a", 1)]) as JSONObject?)
  check(document, \.["a"], is: JSON.int(1))
  check(document, \.["missing"], is: JSON.null)
}

private func checkEquality() {
  check(JSON.int(1) == JSON.double(1))
  check(JSON.int(1) != JSON.string("1"))
  check(["a": 1, "b": 2] as JSON == ["b": 2, "a": 1] as JSON)
  // Text compares by its bytes, so a composed accent differs from a decomposed one.
  check(JSON.string("\u{E9}") != JSON.string("e\u{301}"))
}

private func checkParsingAndWriting() throws {
  let parsed: JSON = try JSON(parsing: #"{ "b": [1, 2.5, null], "a": "x\n" }"# as String)
  check(parsed, is: ["b": [1, .double(2.5), .null], "a": "x\n"])
  check(parsed, \.description, is: #"{"b":[1,2.5,null],"a":"x\n"}"# as String)
  checkThrows(Core.Refusal.self) { try JSON(parsing: "{") }
}

private func checkPatches() throws {
  let old: JSON = ["kept": 1, "changed": 2]
  let new: JSON = ["kept": 1, "changed": 3]
  let patch: [JSON] = old.patch(to: new)
  check(patch, is: [["op": "replace", "path": "/changed", "value": 3]])

  let patched: JSON = try old.patched(with: patch)
  check(patched, is: new)
  checkThrows(Refusal.self) { try old.patched(with: [["op": "remove", "path": "/missing"]]) }
}

private func checkObjects() {
  check(Core.JSONObject(), \.count, is: 0 as Int)

  let pairs: [(String, JSON)] = [("b", 1), ("a", 2), ("b", 3)]
  var object: JSONObject = JSONObject(pairs)
  check(object, \.keys, is: ["b", "a"] as [String])
  check(object, \.values, is: [3, 2] as [JSON])
  check(object, \.["a"], is: 2 as JSON?)

  object["c"] = 4
  object["b"] = nil
  check(object == JSONObject([("c", 4), ("a", 2)]))

  var iterator: IndexingIterator<[(key: String, value: JSON)]> = object.makeIterator()
  check(iterator.next()?.key, is: "a")
  check(iterator.next()?.value, is: 4)
  check(object.map { member in member.key }, is: ["a", "c"])
}
