import assert from "node:assert/strict";
import { test } from "node:test";
import { momentAt, offsetIn, readGoal, readTime } from "../src/phone/times";
import { daysAround } from "../src/phone/view/fastAnswers";
import { readWords } from "../src/phone/words";

process.env.TZ = "Europe/Berlin";

test("a time has the offset that the clocks here had then", () => {
  assert.equal(readTime("2026-01-10T20:00"), "2026-01-10T20:00:00+01:00");
  assert.equal(readTime("2026-07-10T18:00:00Z"), "2026-07-10T20:00:00+02:00");
});

test("a time from another place keeps its offset", () => {
  assert.equal(readTime("2026-01-10T20:00 -03:30"), "2026-01-10T20:00:00-03:30");
  assert.equal(offsetIn(momentAt(0, -12_600)), -12_600);
});

test("a goal is read in its usual spellings", () => {
  assert.deepEqual(["16h", "17H 30m", "1.5d", "18:6"].map(readGoal), [57_600, 63_000, 129_600, 64_800]);
});

test("what could be misread is no goal", () => {
  for (const text of ["16", "16:30", "0h", "-1h", "400d", "16h soon", ""]) {
    assert.throws(() => readGoal(text), /is not a goal/, text);
  }
});

test("a month ends on its last day", () => {
  assert.deepEqual(daysAround("2028-02-10", "month"), ["2028-02-01", "2028-02-29"]);
  assert.deepEqual(daysAround("2026-12-31", "month"), ["2026-12-01", "2026-12-31"]);
});

test("a filter that only the daemon could read is refused, and not searched for", () => {
  assert.deepEqual(readWords({ as: "filter", text: "salt +shop" }).query, { tags: ["shop"], search: "salt" });
  assert.throws(() => readWords({ as: "filter", text: "due:week" }), /only words and \+tags/);
});
