import Core

extension JSON {
  /// Parses a line that came from the socket.
  package init(reply line: ArraySlice<UInt8>) throws {
    do {
      try self.init(parsing: line)
    } catch {
      throw Unreachable("What answers at the socket is not Vigil. \(error)")
    }
  }

  /// This reply, unless it is a refusal, which is thrown.
  package func accepted() throws -> JSON {
    let isAccepted = self["ok"].bool ?? false
    guard isAccepted else { throw Refusal(reply: self) }
    return self
  }
}
