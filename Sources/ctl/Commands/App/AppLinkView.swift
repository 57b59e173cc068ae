import Core

/// Shows what to open on the phone, and says whom that trusts.
struct AppLinkView {
  let link: AppLink
  /// Whether the ntfy app's buttons are paired too.
  let hasButtons: Bool

  func print() throws {
    let relay = link.alerts.server
    try Terminal.say("Paired \(link.name.quoted) through \(relay.host). Open this on the phone:")
    try QRCode(link.link).print()
    // It is not wrapped, so that it can be copied.
    try Terminal.print([link.link, ""])

    var remarks = [
      """
      Keep the link secret: it lets others read and change your records. The page then shows how to \
      install it, and how to get alerts.
      """,
      """
      The relay sees only sizes, times and IP addresses. Whoever can change the app's files could \
      read everything.
      """,
    ]
    if relay.isOnThisMachine {
      remarks.append("A phone cannot reach \(relay.host). Pair with an address that it can.")
    }
    if hasButtons {
      remarks.append("The buttons have their own alert. \"ctl phone off\" unpairs them.")
    }
    try Terminal.say(remarks.joined(separator: "\n"))
  }
}
