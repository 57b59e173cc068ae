import Core
import Harness
import Posix
import Testing

/// The scripts behind `make install`.
struct InstallationTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox(starts: false)
  }

  @Test func theProgramsAreStrippedAndStillRun() throws {
    try install()
    for program in ["ctl", "vigild", "vigil-app", "vigil-tray"] {
      let path = "my prefix/bin/\(program)"
      #expect(!(try sandbox.run(["readelf", "--sections", path]).output.contains(".symtab")))
      #expect(try sandbox.run([path, "--version"]).output.contains(Version.release))
    }
  }

  @Test func theDesktopEntryIsValidAndNamesTheInstalledProgram() throws {
    try install()
    let entry = "my prefix/share/applications/vigil.desktop"

    #expect(try sandbox.run(["desktop-file-validate", entry]).output == "")
    let command = "Exec=\"\(sandbox.root)/my prefix/bin/vigilctl\" app"
    #expect(try sandbox.read(entry).lines.contains(command))
  }

  @Test func anInstalledDaemonsAlertsHaveItsIcon() throws {
    try install()
    let desktop = try Desktop(sandbox)
    try sandbox.start(under: ["env", "PATH=\(sandbox.root)/my prefix/bin"])

    try sandbox.startFastPastItsGoal()

    let icon = "my prefix/share/icons/hicolor/scalable/apps/vigil.svg"
    try eventually(contains: icon) { desktop.shown.first }
  }

  /// Under `~/.local`, `share/vigil` is the data folder too.
  @Test func thePhonesSiteHasNoneOfTheUsersSecrets() throws {
    try install(in: ".local")
    try sandbox.write("a pairing's secret", to: ".local/share/vigil/phone/pairing.json")

    try sandbox.run([".local/bin/ctl", "app", "export", "site"])

    let exported = try Files.list(sandbox.root + "/site")
    #expect(exported.contains("index.html"))
    #expect(!exported.contains("pairing.json"))
  }

  @Test(arguments: [
    ".", ".local/share/vigil", ".local/share/vigil/hooks", ".local/share/vigil/phone",
  ])
  func thePhonesSiteIsNotPutAmongTheUsersFiles(folder: String) throws {
    try install(in: ".local")

    let export = try sandbox.run([".local/bin/ctl", "app", "export", folder], status: 1)

    #expect(export.errors.contains("private files"))
    #expect(!Files.exists("\(sandbox.root)/\(folder)/index.html"))
  }

  @Test func uninstallingFromAnotherPrefixIsNoSuccess() throws {
    try install()
    let script = Project.root + "/scripts/install"
    let run = try sandbox.run([script, "uninstall", "", sandbox.root + "/other", ""], status: 1)
    #expect(run.errors.contains("is not installed"))
  }

  /// Those systems cannot be had here, so scripts stand in for their tools.
  @Test(arguments: [
    ("pacman", "sudo pacman -S --needed systemd-libs sqlite curl expat libutf8proc"),
    ("rpm", "glibc-static libstdc++-static"),
    ("none", "with pacman: systemd-libs"),
  ])
  func aptIsLeftAloneWhereAnotherManagerIsInCharge(inCharge: String, advice: String) throws {
    try sandbox.write("#!/bin/sh\ntouch called", to: "tools/apt-get")
    try sandbox.write("#!/bin/sh\ntouch called", to: "tools/dnf")
    for tool in ["dpkg-query", "pacman", "rpm"] {
      let script = tool == inCharge ? #"case "$*" in *bash) ;; *) exit 1 ;; esac"# : "exit 1"
      try sandbox.write("#!/bin/sh\n" + script, to: "tools/" + tool)
    }

    let script = try sandbox.shell(
      "PATH=$HOME/tools:$PATH '\(Project.root)/scripts/install-packages' build")

    #expect(script.errors.contains(advice))
    #expect(!Files.exists(sandbox.root + "/called"))
  }

  private func install(in prefix: String = "my prefix") throws {
    let script = Project.root + "/scripts/install"
    try sandbox.run([script, "install", Project.binaries, sandbox.root + "/" + prefix, ""])
  }
}
