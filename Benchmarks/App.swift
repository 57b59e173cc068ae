import Core
import Harness

/// Measures the app in Chromium, with ten years of records. A script drives the browser.
func measureApp() throws {
  let sandbox = try Sandbox(starts: false)
  sandbox.environment["VIGIL_BINARIES"] = Project.binaries
  let script = [Project.root + "/.build/venv/bin/python", Project.root + "/Tests/App/measure.py"]
  let figures = try sandbox.run(script).json

  func row(_ work: String, _ name: String, limit: Double, unit: (Double) -> String) throws {
    try report("The app, ten years: " + work, Double(json: figures[name]), limit: limit, unit: unit)
  }
  let asKilobytes = { (bytes: Double) in (bytes / 1000).figure + " kB" }

  try row("from opening the page to Today", "opening", limit: 0.3, unit: \.asTime)
  try row("from `ctl adjust` to the ring", "following", limit: 0.1, unit: \.asTime)
  try row("what Today fetches", "today", limit: 10_000, unit: asKilobytes)
  try row("the most that a screen fetches", "largestScreen", limit: 60_000, unit: asKilobytes)
  try row("the page, compressed", "page", limit: 150_000, unit: asKilobytes)
}
