import Core

/// The two ways into the app, which `vigil-app` tells whoever connects to its socket.
package struct AppAddresses: Fielded {
  package static let blank = AppAddresses(withSecret: "", withTicket: "")
  package static let fields: [Field<AppAddresses>] = [
    Field("withSecret", \.withSecret), Field("withTicket", \.withTicket),
  ]

  /// It lets anyone in, for as long as the server runs.
  package var withSecret: String
  /// It works once, and for this user only, so it may stand in a command line.
  package var withTicket: String

  package init(withSecret: String, withTicket: String) {
    self.withSecret = withSecret
    self.withTicket = withTicket
  }
}
