import Posix

/// Calls back once a file has been saved, in whichever way. Until then it wakes nobody.
@Loop
final class FileFollower {
  /// Saving takes several steps, and the file is read only when there has been none for this long.
  private static let quietTime: Duration = .milliseconds(50)
  /// Some editors move the old file away, or empty it, well before they write the new one.
  private static let quietTimeWithoutContent: Duration = .seconds(1)

  private let loop: EventLoop
  private let path: String
  private let topic: Log.Topic
  private let callback: @Loop () -> Void
  private var source: Source?
  private var timer: Source?
  private var hasContent: Bool = false

  /// If the file cannot be watched, that is logged under `topic`, and the daemon goes on without.
  init(_ loop: EventLoop, path: String, topic: Log.Topic, _ callback: @escaping @Loop () -> Void) {
    self.loop = loop
    self.path = path
    self.topic = topic
    self.callback = callback
    Log.failure(of: topic) {
      let watch = try PathWatch(path)
      source = try Source(loop, reading: watch.descriptor) { [weak self] in
        self?.pathDidChange(watch)
      }
    }
  }

  /// Whether a change has been seen, and the callback is about to come.
  var isWaitingForQuiet: Bool { timer != nil }

  /// Calls back now if the file looks saved, and the callback was about to come.
  func stopWaitingIfSaved() {
    if isWaitingForQuiet, hasContent { finishWaiting() }
  }

  private func pathDidChange(_ watch: PathWatch) {
    Log.failure(of: topic, watch.renew)
    // Whoever reads the file reports why it cannot be looked at.
    let size = (try? Files.status(path))?.size ?? 0
    hasContent = size > 0
    let delay = hasContent ? Self.quietTime : Self.quietTimeWithoutContent
    Log.failure(of: topic) {
      timer = try Source(loop, after: delay) { [weak self] in self?.finishWaiting() }
    }
  }

  private func finishWaiting() {
    timer = nil
    callback()
  }
}
