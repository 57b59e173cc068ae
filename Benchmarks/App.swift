import Core
import Harness

/// Measures the app in Chromium, with ten years of records. A script drives the browser.
func measureApp() throws {
  let figures = try figures(from: "measure.py")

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

/// The same for the phone's page, with five years of records and a real relay.
func measurePhone() throws {
  let figures = try figures(from: "measure_phone.py")

  func row(_ work: String, _ name: String, limit: Double, unit: (Double) -> String) throws {
    try report(
      "The phone, five years: " + work, Double(json: figures[name]), limit: limit, unit: unit)
  }

  try row("messages to pair", "pairing", limit: 40, unit: \.figure)
  try row("from the desk to the phone, worst of five", "toPhone", limit: 30, unit: \.asTime)
  try row("from the phone to the desk, worst of five", "toDesk", limit: 30, unit: \.asTime)
  try row("`ctl app check` with a change", "check", limit: 2, unit: \.asTime)
  try row("from opening it offline to Today", "opening", limit: 1, unit: \.asTime)
  try row("wake-ups in 30 s after unpairing", "wakeUps", limit: 0, unit: \.figure)
}

private func figures(from script: String) throws -> JSON {
  let sandbox = try Sandbox(starts: false)
  sandbox.environment["VIGIL_BINARIES"] = Project.binaries
  let command = [Project.root + "/.build/venv/bin/python", Project.root + "/Tests/App/" + script]
  return try sandbox.run(command, seconds: 10 * Length.minute).json
}
