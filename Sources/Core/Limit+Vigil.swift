// The limits of the features and the daemon. The engine has those of a request.
extension Limit {
  /// Days in one answer to the `calendar` query, which is a hundred years.
  package static let calendarDays = 36_600
  /// Dates in one `rest.add`.
  package static let restDays = 366
  /// Changes to the weekly plan. Dating one back compares each with each.
  package static let planChanges = 2000

  // MARK: Connections

  /// Clients at one time.
  package static let connections: Int = 1024
  package static let watchesPerConnection: Int = 256
  /// With this many bytes unread, a client's further requests wait.
  package static let unreadReplies: Int = 16.mebibytes
  /// With this many bytes unread, a watcher's patches give way to a snapshot.
  package static let unreadPatches: Int = 4.mebibytes
  /// For all watchers together. They share a patch's bytes, but each has its own place in a queue.
  package static let queuedPatches: Int = 250_000
  /// Bytes that all clients hold together, besides the one that was active last.
  package static let clientMemory: Int = 128.mebibytes
  /// More than one, so that a short read need not wait for an export. But each may hold a copy of
  /// much of the store.
  package static let longReads: Int = 4

  // MARK: The app's server

  /// Bytes in a request's body: the longest text and the one that it replaces, however escaped.
  package static let appRequest = 4.mebibytes
  package static let appHeaders = 64.kibibytes
  package static let appConnections = 128
  /// How long a connection may say nothing, unless it is a page's stream of events.
  package static let appSilenceSeconds = 30
  /// How long a browser may take to start.
  package static let appTicketSeconds = 2 * Length.minute
  package static let appIdleSeconds = 10 * Length.minute
  package static let appDrafts = 100

  // MARK: The app on phones

  package static let devices = 8
  /// Browsers and installed copies that one phone has paired, ever.
  package static let installationsPerDevice = 32
  /// Actions in one outbox. The page sends the rest once these are acknowledged.
  package static let outboxActions = 200
  /// Messages that one outbox, head or table may be cut into.
  package static let letterPieces = 128
  /// Bytes of JSON in one of those.
  package static let letterBytes = 2.mebibytes
  /// The days of history that a phone has.
  package static let viewDays = 20 * 366
  /// Bytes of JSON in a phone's to-dos, in its entries, in its readings, and in its fasts' notes.
  package static let viewTextBytes = 96.kibibytes
  package static let viewKinds = 8
  /// To-dos that wait to ring at one time.
  package static let todoRings = 10
  /// With no more than this many of the day's messages left, only alerts are posted.
  package static let reservedMessages = 30

  // MARK: The past

  /// The changes that the log keeps, and also the steps that undo can take back.
  package static let loggedChanges: Int = 2000
  package static let loggedBytes: Int = 64.mebibytes
  /// The merges that the `sync.log` query lists.
  package static let loggedMerges: Int = 100
  /// A merge that removes this many records makes a backup first.
  package static let removalsBeforeBackup: Int = 10
  package static let retryKeys: Int = 10_000
  package static let retryBytes: Int = 16.mebibytes
  /// Trimming reads every row's size, so it waits until this many rows or bytes have been added.
  package static let rowsBetweenTrims: Int = 500
  package static let bytesBetweenTrims: Int = 4.mebibytes
  package static let dailyBackups: Int = 7
  package static let monthlyBackups: Int = 12
  /// A device's newest cloud copies, which stay whatever their days.
  package static let latestCloudCopies: Int = 3
  /// How long another program's lock on the database is waited for. Nobody is served meanwhile.
  package static let lockSeconds: Int = 2

  // MARK: Hooks and alerts

  package static let hookSeconds: Int = 30
  /// Bytes that one run may print.
  package static let hookOutput: Int = 1.mebibytes
  /// Actions that one run may answer with.
  package static let hookAnswers: Int = 1000
  /// Rounds of hooks that answer hooks.
  package static let hookRounds: Int = 5
  /// For all those rounds after the first together.
  package static let chainedActions: Int = 500
  package static let waitingRunsPerHook: Int = 1000
  package static let waitingBytesPerHook: Int = 16.mebibytes
  /// Notices that wait or are on the screen.
  package static let notices: Int = 64

  // MARK: Services

  package static let webRequestSeconds: Int = 20
  /// Bytes in a server's reply.
  package static let webReply: Int = 2.mebibytes
  /// For a cloud copy or a sync file, which may be large on a slow line.
  package static let fileTransferSeconds: Int = 10 * Length.minute
  /// Bytes in a sync file, which may hold a whole store.
  package static let syncFile: Int = 1024.mebibytes
  /// The milliseconds between the tries of a request that the user waits for.
  package static let retryPauses: [Int] = [500, 1000, 2000]
  /// The seconds for which a refused login is not sent again, unless the user asks.
  /// Nextcloud shuts out an address after ten failed logins in half an hour.
  package static let loginPause: Int = 15 * Length.minute
  /// The longest `Retry-After` that is honoured, in seconds.
  package static let retryAfter: Int = Day.length
  /// Seconds after which an automatic share is no longer news.
  package static let shareAge: Int = 6 * Length.hour
  // The seconds between tries, which double from the first to the longest.
  package static let firstSharePause: Int = 2
  package static let longestSharePause: Int = 5 * Length.minute
  package static let firstWeatherPause: Int = 30
  package static let longestWeatherPause: Int = Length.hour
  /// Seconds between this machine's clock and that of the phone's server, beyond which no tap's
  /// time is trusted.
  package static let clockDifference: Int = 10 * Length.minute
}
