import Harness
import Testing

/// Files that `ctl import` must know by their bytes, before it reads them as text.
struct ImportSourceTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
  }

  /// It is larger than any other file may be.
  @Test func appleHealthsExportIsStreamed() throws {
    let run = try sandbox.shell(
      """
      record() { echo "<Record type='$1' unit='kg' startDate='2025-03-03 07:10:00 +0100' value='82'/>"; }
      {
        echo '<HealthData>'
        yes "$(record "StepCount' device='$(printf %01000d 0)")" | head -n 150000 || true
        record HKQuantityTypeIdentifierBodyMass
        echo '</HealthData>'
      } | /usr/bin/time -f %M -o memory "$(command -v ctl)" import --json -
      """)
    #expect(try run.json["added"] == 1)
    let kibibytes = try #require(Int(sandbox.shell("cat memory").output.trimmed))
    #expect(kibibytes < 100_000)
  }

  @Test(arguments: [
    ("apple_health_export/export_cda.xml", "apple_health_export/export.xml"),
    ("Journal.json", "Day One"), ("[Content_Types].xml", "workbook"), ("notes.txt", "ZIP archive"),
  ])
  func anArchiveIsRefusedWithTheFileToTakeFromIt(member: String, advice: String) throws {
    let run = try sandbox.shell(
      """
      python3 -c "import zipfile; zipfile.ZipFile('export.zip', 'w').writestr('\(member)', 'x')"
      truncate --size 1G export.zip
      ctl import export.zip
      """, status: 1)
    #expect(run.errors.contains(advice))
  }

  @Test func aCalendarMayBeFoldedInsideALetter() throws {
    let run = try sandbox.shell(
      #"""
      printf 'BEGIN:VCALENDAR\r\nBEGIN:VTODO\r\nSUMMARY:Gr\xc3\r\n \xbc\xc3\x9fe \xe2\r\n \x82\r\n\t\xac\r\n' >a.ics
      printf 'END:VTODO\r\nEND:VCALENDAR\r\n' >>a.ics
      ctl import a.ics; ctl todo
      """#)
    #expect(run.output.contains("Grüße €"))
  }

  @Test func aListInSendMayBeJSON() throws {
    try sandbox.ctl("todo", "add", "Salt", "+shop")
    try sandbox.ctl("send", "todo.update", "id=1", "tags=[]")
    #expect(try sandbox.ctl("todo", "show", "1", "--json").json["tags"] == [])
  }
}
