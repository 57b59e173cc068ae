import assert from "node:assert/strict";
import { test } from "node:test";
import { addDays, rangeText, weekdayName } from "../src/format/days";
import { shortStopwatch, span, spanLeft, stopwatch, typedLength } from "../src/format/lengths";
import { amountText } from "../src/format/text";
import { Wording } from "../src/format/wording";

const noon = () => Date.parse("2026-03-29T10:00:00Z") / 1000;
const berlin = new Wording("Europe/Berlin", 24, noon);

test("times follow the zone through a change of the clocks", () => {
  assert.equal(berlin.time("2026-03-28T19:00:00Z"), "yesterday 20:00");
  assert.equal(berlin.time("2026-03-29T11:00:00Z"), "today 13:00");
  assert.equal(berlin.time("2026-03-29T22:30:00Z"), "tomorrow 00:30");
});

test("a time from another place keeps its clock, and is marked", () => {
  assert.equal(berlin.time("2026-03-29T03:00:00Z", -7 * 3600), "yesterday 20:00 -07:00");
  assert.equal(berlin.time("2026-03-29T03:00:00Z", 2 * 3600), "today 05:00");
});

test("what has happened further east is not tomorrow", () => {
  assert.equal(new Wording("-11:00", 24, noon).time("2026-03-29T09:00:00Z", 0), "Sun 29 Mar 09:00 +00:00");
});

test("a zone may be an offset, or have half hours", () => {
  assert.equal(new Wording("-03:30", 24, noon).clock("2026-03-29T10:00:00Z"), "06:30");
  assert.equal(new Wording("Asia/Kolkata", 24, noon).clock("2026-03-29T10:00:00Z"), "15:30");
  assert.equal(new Wording("UTC", 24, noon).clock("2026-03-29T10:00:00Z"), "10:00");
});

test("twelve hours have their noon and their midnight", () => {
  const wording = new Wording("UTC", 12, noon);
  assert.equal(wording.timeOfDay("00:05"), "12:05\u00a0am");
  assert.equal(wording.timeOfDay("12:00"), "12:00\u00a0pm");
});

test("a day that is months away has its year", () => {
  assert.equal(berlin.day("2026-03-02"), "Mon 2 Mar");
  assert.equal(berlin.day("2025-03-02"), "Sun 2 Mar 2025");
  assert.equal(berlin.day("9999-12-30"), "someday");
});

test("days are counted across months and leap days", () => {
  assert.equal(addDays("2028-02-28", 2), "2028-03-01");
  assert.equal(weekdayName("2027-01-01"), "Fri");
  assert.equal(rangeText("2026-03-02", "2026-03-08"), "2 – 8 Mar 2026");
  assert.equal(rangeText("2026-12-28", "2027-01-03"), "28 Dec 2026 – 3 Jan 2027");
});

test("lengths", () => {
  assert.equal(stopwatch(36 * 3600 + 65), "36:01:05");
  assert.equal(shortStopwatch(249), "4:09");
  assert.equal(span(16 * 3600 + 359), "16h 5m");
  assert.equal(spanLeft(61), "2m");
  assert.equal(typedLength(16 * 3600 + 30), "16h30s");
});

test("pounds carry over into a stone", () => {
  assert.equal(amountText(12.999, "st"), "13 st 0 lb");
  assert.equal(amountText(81.44, "kg"), "81.4 kg");
});
