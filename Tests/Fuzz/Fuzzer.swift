import Core
import Formats

/// libFuzzer's way in. The first byte picks a parser, and the rest is its input.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  guard count > 0 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(decoding: bytes, as: UTF8.self)
  // A refusal is a fine result. Only a trap or a hang is a finding.
  switch start[0] {
  case .ascii("w"): serve(bytes)
  case .ascii("i"): try? importAndExport(text)
  case .ascii("p"): try? patch(JSON(parsing: text))
  case .ascii("m"): try? readWeather(JSON(parsing: text))
  case .ascii("c"): _ = Configuration(text)
  default: readShortText(text)
  }
  return 0
}

private let zone: Zone = Zone { $0.seconds / 1_000_000 % 2 == 0 ? 3600 : 7200 }
private let now: Instant = Instant(seconds: 1_800_000_000)
private let wording: Wording = Wording(now: now, zone: zone)

private func serve(_ bytes: [UInt8]) {
  var state = State()
  for (index, line) in bytes.split(separator: .newline).enumerated() {
    let stamp = Stamp(now: now + index * 1000, zone: zone, entropy: UInt64(index) << 24)
    switch try? Request(line: line).kind.get() {
    case .change(let change): try? reduce(&state, Action(change.body, from: .client, stamp))
    case .get(let pointer, _): _ = state.bytes(at: pointer)
    case .watch(let watch): _ = Revision(state)?.openLine(for: watch.pointer)
    case .query(let query): _ = try? state.answer(query, stamp)
    case nil: break
    }
  }
}

/// Whatever is accepted must load again, or the database would count as damaged; and each alarm must pass.
private func reduce(_ state: inout State, _ action: Action) throws {
  try State.reducer(&state, action)
  for case let row? in state.outcome.edits.map(\.after) {
    precondition(
      (try? row.type.row(key: row.key, json: JSON(parsing: row.json.bytes[...])))?.json == row.json)
  }
  guard let alarm = state.nextAlarm, alarm.at <= action.stamp.now else { return }
  do { try reduce(&state, Action(own: alarm.command, action.stamp)) } catch {
    preconditionFailure("\(error)")
  }
}

private func importAndExport(_ text: String) throws {
  var (options, state) = (Import.Options(now: now, zone: zone), State())
  options.tag = "fast"
  var action = Action(.command(Command("import")), from: .client, Stamp(now: now, zone: zone))
  try Archive.parts(Import(text, options).rows, size: 1000) { part, _ in
    action.rows += try Archive.rows(part)
  }
  try reduce(&state, action)
  for query in ["stats", "history", "todos", "status"] {
    _ = try state.answer(Command(query), action.stamp)
  }
  let export = try Export(state: state.json, wording)
  _ = (export.csv, export.calendar, export.todoText, export.markdown)
}

private func patch(_ json: JSON) throws {
  let result = try json["doc"].patched(with: json["patch"].array ?? [])
  precondition((try? json["doc"].patched(with: json["doc"].patch(to: result))) == result)
}

private func readWeather(_ reply: JSON) throws {
  _ = (try? OpenMeteo.places(reply).map(\.flag), try? OpenMeteo.forecast(reply).days.json)
  _ = (
    AccuWeather.places(reply), try? AccuWeather.current(reply, .metric),
    try? AccuWeather.days(reply).json
  )
}

private func readShortText(_ text: String) {
  _ = (
    try? Pointer(text).description, try? Length.goal(text), try? Instant(text)
  )
  _ = (
    try? Template(text, placeholders: TimerStatus.placeholders), text.percentDecoded, text.quoted
  )
  for direction in [TimeReader.Direction.past, .future] {
    _ = try? TimeReader(now: now, zone: zone, direction: direction).read(text).json
  }
}
