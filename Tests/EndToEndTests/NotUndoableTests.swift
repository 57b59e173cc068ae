import Core
import Harness
import Testing

/// A script's change with `undoable: false` leaves the person's undo and redo alone.
struct NotUndoableTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.addTodo("Mine")
  }

  @Test(arguments: [
    "ctl send todo.add text=Script undoable=false",
    #"ctl send '{"batch":[{"action":"todo.add","text":"Script"}],"undoable":false}'"#,
  ])
  func undoPassesOverIt(script: String) throws {
    try sandbox.shell(script)
    try sandbox.restart()

    try sandbox.ctl("undo")

    #expect(try sandbox.todoTexts == ["Script"])
  }

  @Test func redoOutlastsIt() throws {
    try sandbox.shell("ctl undo; ctl send todo.add text=Script undoable=false; ctl redo")
    #expect(try sandbox.todoTexts == ["Mine", "Script"])
  }

  @Test func aHooksAnswerCanStayWhenItsCauseIsUndone() throws {
    try sandbox.hook("start", #"echo '{"action":"todo.add","text":"Hook","undoable":false}'"#)
    try sandbox.ctl("start")
    try eventually(equals: ["Hook", "Mine"]) { try sandbox.todoTexts }

    try sandbox.ctl("undo")

    #expect(try sandbox.todoTexts == ["Hook", "Mine"])
  }

  @Test func itsReplyPromisesNoUndo() throws {
    try sandbox.ctl("start")
    #expect(try !sandbox.ctl("send", "reset", "undoable=false").output.contains("undo"))
  }

  @Test(
    arguments: [
      ["action": "undo", "undoable": false],
      ["action": "todo.add", "text": "x", "undoable": "no"],
      ["batch": [["action": "todo.add", "text": "x", "undoable": false]]],
    ] as [JSON])
  func whereItCannotApplyItIsRefused(request: JSON) throws {
    #expect(try sandbox.sendRefused(request).message.contains("undoable"))
    #expect(try sandbox.todoTexts == ["Mine"])
  }
}
