import Core

/// Shows what the phone subscribes to, and says what the server gets to see.
struct PhoneLinkView {
  let link: PhoneLink

  private var server: PhoneServer { link.server }

  func print(withWebCode: Bool) throws {
    let code = try QRCode(withWebCode ? link.webAddress : link.appLink)
    try Terminal.say("Paired through \(server.host). Now subscribe in the ntfy app:")
    try code.print()
    // These are not wrapped, so that they can be copied.
    try Terminal.print([
      "Android  \(link.appLink)",
      "iPhone   topic \(link.topic) on \(server.url)",
      "Browser  \(link.webAddress)",
      "",
    ])
    try Terminal.say(cautions.joined(separator: "\n"))
  }

  private var cautions: [String] {
    var cautions = [
      """
      The server will see when your fasts start and end, their goals, your taps and reminders, and \
      your IP addresses. It gets no note, journal entry, to-do or measurement.
      """,
      "To reach a phone, a server may pass its messages to Google and Apple, as ntfy.sh does.",
      "Keep the topic secret: it lets others see the fast, and start and finish it.",
    ]
    if !server.usesTLS {
      cautions.append("With http, anyone on the network between can read all of this.")
    }
    if server.isOnThisMachine {
      cautions.append("A phone cannot reach \(server.host). Pair with an address that it can.")
    }
    return cautions
  }
}
