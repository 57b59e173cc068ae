/// How the link to the phone's buttons stands, as clients see it. All of it follows from the ``Pairing``s.
package struct Phone: LinkStatus {
  package enum Status: String, Coded, CaseIterable {
    case unset
    /// Somebody waits for a setup or a check.
    case checking
    case ready
    case failed
    /// It is unpaired, and the first try at withdrawing its messages is under way.
    case leaving
  }

  package static let kind: String = "phone"
  package static let nature = Nature.status(isExported: false)
  package static let layout: Layout = .single
  package static let blank: Phone = Phone()
  package static let defaults: [Phone] = [blank]
  package static let fields: [Field<Phone>] = [
    Field("status", \.status),
    Field("server", \.server, sparse: true),
    Field("problem", \.problem, sparse: true),
    Field("error", \.error, sparse: true),
    Field("cure", \.cure, sparse: true),
    Field("hints", \.hints, sparse: true),
  ]

  package private(set) var status: Status = .unset
  /// The server that the phone is paired through.
  package private(set) var server: PhoneServer?
  package private(set) var problem: PhoneProblem.Kind?
  package private(set) var error: String?
  package private(set) var cure: String?
  package private(set) var hints: [Hint] = []
}

extension Phone {
  init(in state: State) {
    let active = state.pairing(.active)
    server = active?.server

    if let refused = state.pairing(.refused), let problem = refused.problem {
      failToPair(with: problem)
    } else if state.pairing(.trial) != nil || active?.urgency == .asked {
      status = .checking
    } else if let problem = active?.problem ?? active?.problemWithTaps {
      fail(with: problem, hints: [problem.kind.hint])
      cure = "\(problem.kind.cure) \(problem.kind.whatFollows)"
    } else if active != nil {
      status = .ready
    } else if state.buttonPairings.contains(where: { $0.urgency == .asked }) {
      status = .leaving
    }
  }

  private mutating func failToPair(with problem: PhoneProblem) {
    let again = Hint.action("phone.setup", "then tries again")
    if server == nil {
      fail(with: problem, hints: [again, .action("phone.off", "gives up")])
      error = "Pairing failed. \(problem)"
    } else {
      fail(with: problem, hints: [again, .action("phone.check", "keeps the old one")])
      error = "Pairing anew failed, so the old pairing stays. \(problem)"
    }
  }

  private mutating func fail(with problem: PhoneProblem, hints: [Hint]) {
    status = .failed
    self.problem = problem.kind
    error = problem.message
    cure = problem.kind.cure
    self.hints = hints
  }
}

extension State {
  package var phone: Phone { records(Phone.self)[Layout.singleKey] ?? .blank }
}

extension Pairing {
  /// It holds up no step, so that the goal alert still comes.
  fileprivate var problemWithTaps: PhoneProblem? {
    tapsNeedLogin ? .tapsForbidden(by: server) : nil
  }
}
