import Posix

/// Whether this is `make torture`, and not the shorter run for CI.
let isFullScale = Environment["VIGIL_TORTURE"] == "full"

/// The count for `make torture`, or the smaller one for CI.
func scale(_ full: Int, short: Int) -> Int {
  isFullScale ? full : short
}
