import Posix

/// The count for `make torture`, or the smaller one for CI.
func scale(_ full: Int, short: Int) -> Int {
  Environment["VIGIL_TORTURE"] == "full" ? full : short
}
