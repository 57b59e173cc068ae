extension String {
  /// Refuses a length with one of these signs as a corrected time.
  ///
  /// Anywhere else `-30m` is half an hour ago. In a correction it is more likely meant to move the
  /// old time, and read the usual way it would cut off most of a fast.
  func refuseAsShift(signs: String) throws {
    guard let sign = first, signs.contains(sign), Length.seconds(String(dropFirst())) != nil else {
      return
    }
    throw Refusal.usage(
      """
      \(quoted) could count from now or from what it corrects. \
      Give the new value itself: a time such as 20:30 or "30m ago", or a goal such as 18h.
      """)
  }
}
