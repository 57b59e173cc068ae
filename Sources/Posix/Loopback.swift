import Basics

/// TCP connections within this machine.
package enum Loopback {
  /// The columns of the kernel's table.
  private enum Column {
    static let localAddress = 1
    static let remoteAddress = 2
    static let state = 3
    static let user = 7
  }

  private static let established = "01"

  /// The user who has the client's end of a connection from 127.0.0.1 to 127.0.0.1.
  package static func user(connectedFrom clientPort: Int, to serverPort: Int) throws -> Int? {
    let table = try Files.read("/proc/net/tcp", limit: 64.mebibytes)
    let rows = String(decoding: table, as: UTF8.self).lines.map(\.words)
    let client = address(port: clientPort)
    let server = address(port: serverPort)
    let row = rows.first { row in
      row.count > Column.user && row[Column.localAddress] == client
        && row[Column.remoteAddress] == server
        && row[Column.state] == established
    }
    return row.flatMap { row in Int(row[Column.user]) }
  }

  /// The kernel prints the address's four bytes as one number in the machine's byte order.
  private static func address(port: Int) -> String {
    let host = Int(UInt32(0x7F00_0001).bigEndian)
    return "\(host.padded(8, radix: 16)):\(port.padded(4, radix: 16))".uppercased()
  }
}
