import Core
import Formats

private let zone: Zone = Zone { instant in
  // The offset changes every few days, so that many inputs meet a clock change.
  (instant.seconds / 1_000_000).isMultiple(of: 2) ? Length.hour : 2 * Length.hour
}
private let now: Instant = Instant(seconds: 1_800_000_000)

/// libFuzzer's way in. The first byte picks a parser, and the rest is its input.
///
/// A refusal is a fine result, so errors are dropped. Only a trap or a hang is a finding.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  guard count > 0 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(decoding: bytes, as: UTF8.self)
  switch start[0] {
  case .ascii("w"): serve(bytes)
  case .ascii("i"): try? importAndExport(text)
  case .ascii("p"): try? patch(JSON(parsing: text))
  case .ascii("m"): try? readWeather(JSON(parsing: text))
  case .ascii("n"): readPoll(bytes)
  case .ascii("s"): try? sync(SyncFile(bytes: bytes))
  case .ascii("c"): _ = Configuration(text)
  default: readShortText(text)
  }
  return 0
}

/// Carries out each line as a request, with some time between them.
private func serve(_ bytes: [UInt8]) {
  var state = State()
  var latest: Revision?
  for (index, line) in bytes.split(separator: .newline).enumerated() {
    let stamp = Stamp(now: now + index * 1000, zone: zone, entropy: UInt64(index) << 24)
    switch try? Request(line: line, from: .client, in: .vigil).kind.get() {
    case .change(let request):
      latest = try? carryOut(request, on: &state, at: stamp).revision
    case .get(let pointer, _):
      _ = state.bytes(at: pointer)
    case .watch(let watch):
      _ = latest?.message(for: watch.pointer, in: .vigil)
    case .query(.state(let question)):
      _ = try? question.answer(from: state, at: stamp)
    case .query(.export):
      _ = Archive.export(state)
    case .query, nil:
      break
    }
  }
}

/// Carries out a request, and then each alarm that is due. None of those may be refused.
@discardableResult
private func carryOut(
  _ request: ChangeRequest, on state: inout State, at stamp: Stamp
) throws -> Outcome {
  let outcome = try reduce(request.action(at: stamp) { _ in nil }, on: &state)
  while let alarm = state.nextAlarm(in: zone), alarm.at <= stamp.now {
    do {
      try reduce(Action(own: alarm.action, at: stamp), on: &state)
    } catch {
      preconditionFailure("An alarm was refused: \(error)")
    }
  }
  return outcome
}

/// Whatever is accepted must load again, or the database would count as damaged.
@discardableResult
private func reduce(_ action: Action, on state: inout State) throws -> Outcome {
  let outcome = try state.reduce(action)
  for row in outcome.edits.compactMap(\.after) {
    let loaded = try? row.type.row(key: row.key, json: JSON(parsing: row.json.bytes[...]))
    precondition(loaded?.json == row.json)
  }
  return outcome
}

/// Reads a file and sends it in parts, as `ctl import` does.
private func importAndExport(_ text: String) throws {
  var options = Import.Options(now: now, zone: zone)
  options.tag = "fast"
  options.unit = "kg"
  var rows: [any Row] = []
  try Archive.parts(Import(text, options).rows, size: 1000) { part, _ in
    rows += try Archive.rows(JSON(parsing: part[...]), in: .vigil)
  }

  var request = ChangeRequest(.command(Command("import")), from: .client, in: .vigil)
  guard case .importRecords(var lastPart) = request.operation else { preconditionFailure() }
  lastPart.prepend(rows)
  request.operation = .importRecords(lastPart)
  var state = State()
  let stamp = Stamp(now: now, zone: zone)
  try carryOut(request, on: &state, at: stamp)

  for name in ["stats", "history", "todos", "status", "measurements", "measurement.kinds"] {
    guard case .state(let question) = try Vocabulary.vigil.question(Command(name)) else {
      preconditionFailure()
    }
    _ = try question.answer(from: state, at: stamp)
  }
  let export = try Export(state: state.json, Wording(now: now, zone: zone))
  _ = [export.csv, export.calendar, export.todoText, export.markdown, export.measurementsCSV]
}

/// Sets up sync, and then meets a file. A merge may not be refused, whatever the file holds.
private func sync(_ file: SyncFile) throws {
  var state = State()
  let stamp = Stamp(now: now, zone: zone)
  let setup = Command("sync.setup", ["target": "/sync"])
  try carryOut(ChangeRequest(.command(setup), from: .client, in: .vigil), on: &state, at: stamp)

  for arrival in [SyncFile(), file] {
    guard let job = state.syncJobs.first else { preconditionFailure() }
    var result = RoundResult(of: job)
    result.incoming = arrival.replica
    result.machines = arrival.machines.latest
    do {
      try reduce(Action(own: SyncAnswer(.ended(result), to: job), at: stamp), on: &state)
    } catch {
      preconditionFailure("A merge was refused: \(error)")
    }
  }
  for name in ["sync", "sync.conflicts", "status", "history", "todos"] {
    guard case .state(let question) = try Vocabulary.vigil.question(Command(name)) else {
      preconditionFailure()
    }
    _ = try question.answer(from: state, at: stamp)
  }
}

/// The patch between a document and its patched form must give that form again.
private func patch(_ input: JSON) throws {
  let document = input["doc"]
  let patched = try document.patched(with: input["patch"].array ?? [])
  let again = try? document.patched(with: document.patch(to: patched))
  precondition(again == patched)
}

private func readWeather(_ reply: JSON) {
  _ = try? OpenMeteo.places(reply).map(\.flag)
  _ = try? OpenMeteo.forecast(reply).days.json
  _ = AccuWeather.places(reply)
  _ = try? AccuWeather.current(reply, .metric)
  _ = try? AccuWeather.days(reply).json
}

private func readPoll(_ bytes: [UInt8]) {
  var taps = TapPoll { _ in false }
  var slots = SlotPoll()
  var app = AppPoll(alertTopic: "t")
  for event in bytes.split(separator: .newline).compactMap(NtfyEvent.init) {
    app.read(event)
    taps.read(event)
    slots.read(event)
  }
  _ = taps.taps(serverLead: 1)
  _ = slots.held(at: now, serverLead: -1)
  _ = app.alerts.held(at: now, serverLead: 1)
  _ = app.mail.outboxes
}

private func readShortText(_ text: String) {
  _ = try? Pointer(text).description
  _ = try? Length.goal(text)
  _ = try? Instant(text)
  _ = try? Amount.read(text, of: nil)?.text
  _ = try? Recurrence(text).phrase
  _ = try? Template(text, placeholders: TimerStatus.placeholders)
  _ = text.percentDecoded
  _ = text.quoted
  for direction in [TimeReader.Direction.past, .future] {
    _ = try? TimeReader(now: now, zone: zone, direction: direction).read(text).json
  }
  // The dates in files have a reader of their own.
  _ = try? Import("start,end\n\(text),\(text)", Import.Options(now: now, zone: zone))
}
