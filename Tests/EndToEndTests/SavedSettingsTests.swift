import Core
import Harness
import Testing

/// The daemon follows `config.ini` as people save it, with no signal.
struct SavedSettingsTests {
  /// Ways to make `$file` hold the output of `settings`.
  static let waysToSave = [
    #"settings >"$file""#,
    #"settings >"$file.new"; mv "$file.new" "$file""#,
    #"mv "$file" "$file~"; settings >"$file"; rm "$file~""#,
    #"rm "$file"; settings >"$file""#,
    #"ln -f "$file" backup; settings >"$file.new"; mv "$file.new" "$file""#,
    #"sed -i "s/goal.*/$(settings | tail -n 1)/" "$file""#,
    #"settings >"kept$hours"; ln -sf "$HOME/kept$hours" "$file""#,
    #"rm -r .config/vigil; mkdir .config/vigil; settings >"$file""#,
    #"mkdir new; settings >new/config.ini; mv .config/vigil "old$hours"; mv new .config/vigil"#,
  ]

  @Test(arguments: waysToSave)
  func eachSaveIsRead(way: String) throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")
    // The second save shows that the watch has moved on to the new file.
    for hours in [18, 19] {
      try save(hours, by: way, in: sandbox)
    }
  }

  @Test func aCommandRightAfterASaveHasTheNewSettings() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")

    try sandbox.shell("printf '[fast]\\ngoal = 20h' >.config/vigil/config.ini; ctl send start")

    #expect(try sandbox.get("/timers/fast/goal").int == 20 * 3600)
  }

  @Test func aFileAndItsFoldersMayComeLater() throws {
    let sandbox = try Sandbox()
    try save(18, by: #"mkdir -p .config/vigil; settings >"$file""#, in: sandbox)
  }

  @Test(arguments: [
    "mkdir .config/vigil; ln -s ../../dotfiles/config.ini .config/vigil/",
    "ln -s ../dotfiles .config/vigil",
  ])
  func aFileThatIsKeptElsewhereIsFollowedThere(linking: String) throws {
    let sandbox = try Sandbox(starts: false)
    try sandbox.shell("mkdir .config dotfiles; touch dotfiles/config.ini; \(linking)")
    try sandbox.start()

    try save(18, by: "settings >dotfiles/config.ini", in: sandbox)
    try save(19, by: "settings >new; mv new dotfiles/config.ini", in: sandbox)
  }

  @Test func aMistakeKeepsTheLastGoodSettingsUntilItIsCorrected() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")

    try sandbox.shell("printf '[fast]\\ngoal = 20h\\ngaol = 1h' >.config/vigil/config.ini")

    try eventually(contains: "The last good settings stay.") { try sandbox.daemon.errors }
    #expect(try sandbox.get("/timers/fast/goal").int == 17 * 3600)
    try save(18, by: Self.waysToSave[0], in: sandbox)
  }

  /// The default goal would otherwise change twice, and that discards a goal which was chosen.
  @Test func theMomentWithoutAFileIsNotTakenForTheDefaults() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")
    try sandbox.send(["action": "adjust", "goal": "20h"])

    try sandbox.shell(
      "cd .config/vigil; mv config.ini old; (cat old; echo 'monday = 1h') >config.ini")

    try eventually(contains: "Reloaded.") { try sandbox.daemon.errors }
    #expect(try sandbox.get("/timers/fast/goal").int == 20 * 3600)
  }

  @Test func removingTheFileBringsBackTheDefaults() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")
    try sandbox.shell("rm .config/vigil/config.ini")
    try eventually(equals: 16 * 3600) { try sandbox.get("/timers/fast/goal").int }
  }

  @Test func linksThatGoInACircleDoNotStopTheDaemon() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")

    try sandbox.shell("cd .config/vigil; rm config.ini; ln -s config.ini config.ini")

    try eventually(contains: "The last good settings stay.") { try sandbox.daemon.errors }
    try save(18, by: Self.waysToSave[3], in: sandbox)
  }

  @Test func otherFilesNearItWakeNobody() throws {
    let sandbox = try Sandbox(config: "[fast]\ngoal = 17h\n")
    let wakeUps = try sandbox.daemon.figure("voluntary_ctxt_switches")

    let churn = 200
    try sandbox.shell(
      "for n in {1..\(churn)}; do touch .config/{,vigil/}$n; cat .config/vigil/config.ini; done")

    // A few are allowed for the rest of the launch.
    #expect(try sandbox.daemon.figure("voluntary_ctxt_switches") - wakeUps < churn / 10)
  }

  private func save(_ hours: Int, by way: String, in sandbox: Sandbox) throws {
    try sandbox.shell(
      """
      hours=\(hours) file=.config/vigil/config.ini
      settings() { printf '[fast]\\ngoal = %sh\\n' $hours; }
      \(way)
      """)
    try eventually(equals: hours * 3600) { try sandbox.get("/timers/fast/goal").int }
  }
}
