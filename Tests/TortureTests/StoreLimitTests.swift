import Core
import Harness
import Posix
import Testing

/// Within the limits of a store, a synced daemon does all its work in 2 GiB. Past them it refuses.
struct StoreLimitTests {
  private static let cap = ["prlimit", "--data=\(2048.mebibytes)"]
  private static let seconds = 600

  let sandbox: Sandbox
  let code: String
  var target: String { sandbox.root + "/Sync" }

  init() throws {
    sandbox = try Sandbox(starts: false)
    try sandbox.start(under: Self.cap)
    code = try sandbox.setUpSync(at: sandbox.root + "/Sync")
  }

  @Test func theMostTextIsImportedRetaggedAndSynced() throws {
    try writeTodos(count: 382, bytes: 261_000, to: "todo.txt")
    try workOnWholeStore()

    try writeTodos(count: 10, bytes: 260_000, to: "more.txt")
    #expect(try run("ctl import more.txt", status: 1).errors.contains("96 MiB of records"))
  }

  @Test func theMostRecordsWithTheMostTextAndTagsAreToo() throws {
    // Their four tags are records too.
    try writeTodos(count: Limit.records - 4, bytes: 160, tags: "+home +a +b +c", to: "todo.txt")
    try workOnWholeStore()

    try sandbox.write("2024-03-02 One more +home", to: "more.txt")
    #expect(try run("ctl import more.txt", status: 1).errors.contains("250,000 records"))
    try sandbox.addTodo("A single one is never refused")
  }

  @Test func moreLinesAreRefusedBeforeTheyAreRead() throws {
    try sandbox.write(Workload.todoText(lines: 490_000), to: "todo.txt")

    #expect(try run("ctl import todo.txt", status: 1).errors.contains("250,000 records"))
    #expect(try sandbox.daemon.figure("VmHWM") < 100 * 1024)
  }

  @Test func moreTagsAreRefused() throws {
    let tags = (1...101).map { "+t\($0)" }.joined(separator: " ")
    try writeTodos(count: 10_000, bytes: 10, tags: tags, to: "todo.txt")

    #expect(try run("ctl import todo.txt", status: 1).errors.contains("1,000,000 tags"))
  }

  @Test func aHugeDamagedSyncFileIsOnlyNamed() throws {
    let name = "0123456789abcdef01234567.vigil"
    try sandbox.shell("head -c 38 $(ls Sync/*.vigil | head -1) >huge; truncate -s 1020M huge")
    try sandbox.daemon.stop()
    try sandbox.run(["mv", "huge", "Sync/" + name])

    try sandbox.start(under: Self.cap)

    try eventually(contains: name) { try sandbox.connect().query("sync").description }
    try sandbox.addTodo("It goes on")
  }

  private func workOnWholeStore() throws {
    try run("ctl import todo.txt; ctl send tag.rename name=home to=house; ctl undo; ctl sync now")
    try sandbox.daemon.stop()
    try sandbox.start(under: Self.cap)
    try run("ctl export >export.json")

    let other = try Sandbox(starts: false)
    try other.start(under: Self.cap)
    try other.run(["ctl", "sync", "join", target], input: code + "\n", seconds: Self.seconds)
    #expect(try other.ctl("tags", "--json").json == sandbox.ctl("tags", "--json").json)
    guard isFullScale else { return }
    try other.run(["ctl", "send", "purge", "confirm=true"], seconds: Self.seconds)
  }

  private func writeTodos(count: Int, bytes: Int, tags: String = "+home", to file: String) throws {
    try sandbox.shell("printf '2024-03-01 Errand %0\(bytes)d \(tags)\\n' $(seq \(count)) >\(file)")
  }

  /// `ctl` has the same cap.
  @discardableResult
  private func run(_ script: String, status: Int32 = 0) throws -> Child {
    try sandbox.shell("ulimit -d \(2048 * 1024); " + script, status: status, seconds: Self.seconds)
  }
}
