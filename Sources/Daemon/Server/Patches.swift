import Core

/// The messages about one revision. Each is written once for its subject, however many watch that.
struct Patches: Sendable {
  private let revision: Revision
  /// A `nil` value says that the revision does not concern that subject.
  private var messages: [Watch.Subject: Chunk?] = [:]

  init(of revision: Revision) {
    self.revision = revision
  }

  func has(_ subject: Watch.Subject) -> Bool {
    messages.keys.contains(subject)
  }

  /// The same, with the messages for these watches written.
  func adding(_ watches: [(Watch.Subject, Request.Watch)]) -> Patches {
    var patches = self
    for (subject, request) in watches {
      _ = patches.message(for: subject, request)
    }
    return patches
  }

  mutating func message(for subject: Watch.Subject, _ request: Request.Watch) -> Chunk? {
    if let known = messages[subject] { return known }
    let message = request.message(for: revision)
    messages.updateValue(message, forKey: subject)
    return message
  }
}
