/// What clients can ask of the cloud copy. Each only begins the work, which an effect then does.
enum CloudAction: ClientAction {
  case store(showsCode: Bool)
  case restore(CloudRequest)
  case list

  var isUndoable: Bool { false }

  func reduce(in transaction: inout Transaction) throws -> ActionResult {
    try transaction.state.refuseWithoutCloudFolder()
    switch self {
    case .store(let showsCode):
      try transaction.beginStoring(CloudRequest(purpose: .store, showsCode: showsCode))
      var result = ActionResult(transaction.state.cloud)
      result.extras.append(("encrypts", transaction.preferences.cloud.encrypts))
      return result

    case .restore(let request):
      try transaction.beginTransfer(request)
      transaction.raise(.cloudRestore)

    case .list:
      transaction.beginListingCopies()
    }
    return ActionResult(transaction.state.cloud)
  }
}

extension State {
  package func refuseWithoutCloudFolder() throws {
    guard !preferences.cloud.isSetUp else { return }
    throw Refusal(.notConfigured, "There is no cloud folder. Set url under [cloud] in config.ini.")
  }
}

extension Transaction {
  mutating func beginStoring(_ request: CloudRequest) throws {
    guard state.hasContent else {
      throw Refusal(
        .conflict,
        "This store is empty, so it is not copied."
      ).suggesting(.action("cloud.restore", "fetches the cloud copy"))
    }
    try beginTransfer(request)
    raise(.cloudStore)
  }

  /// Asking again for the transfer that is under way changes nothing.
  ///
  /// A store that the user asks for takes the place of one that might wait or upload nothing.
  mutating func beginTransfer(_ asked: CloudRequest) throws {
    var request = asked
    request.purgeCount = state[CloudBooks.purgeCount]
    let status: Cloud.Status = request.purpose == .restore ? .restoring : .storing
    if let running = state.cloudJob?.request {
      guard running != request else { return }
      guard status == .storing, state.cloud.status == .storing else {
        throw Refusal(
          .conflict,
          "The cloud copy is busy \(state.cloud.status.rawValue). Try again when it has ended.")
      }
    }
    put(state.cloud.with(status))
    put(request)
    increment(CloudBooks.jobNumber)
    if status == .storing { set(CloudBooks.dueAt, to: nil) }
  }
}

extension Cloud {
  /// The status when no transfer is under way and none has failed.
  var restingStatus: Status { stored == nil ? .unset : .stored }

  /// The same with a new status, and without what was said of the last transfer.
  func with(_ status: Status) -> Cloud {
    Cloud(status: status, stored: stored, isCodeUnseen: isCodeUnseen)
  }
}
