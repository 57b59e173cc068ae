import assert from "node:assert/strict";
import { test } from "node:test";
import { dayTicks, hourTicks, roundTicks } from "../src/components/chartScales";

test("round ticks enclose the values, at any size", () => {
  for (const [low, high] of [
    [77.4, 80.2],
    [80, 80],
    [0, 0],
    [-3, 1200],
    [0.001, 0.0013],
  ]) {
    const ticks = roundTicks(low, high);
    assert.ok(ticks[0] <= low, `${ticks} begins above ${low}`);
    assert.ok(ticks.at(-1) >= high, `${ticks} ends below ${high}`);
    assert.ok(ticks.length >= 2 && ticks.length <= 6, `${ticks} has ${ticks.length}`);
  }
});

test("hours go in parts of a day, or in days", () => {
  assert.deepEqual(hourTicks(17.2), [0, 6, 12, 18]);
  assert.deepEqual(hourTicks(37), [0, 12, 24, 36, 48]);
  assert.deepEqual(hourTicks(120), [0, 48, 96, 144]);
  assert.deepEqual(hourTicks(0), [0, 1]);
});

test("the time axis is labelled by what fits", () => {
  const labels = (from, to) => dayTicks(from, to, 4).map((tick) => tick.label);
  assert.deepEqual(labels("2026-03-01", "2026-03-31"), ["2 Mar", "16 Mar", "30 Mar"]);
  assert.deepEqual(labels("2026-01-01", "2026-12-31"), ["Jan", "Apr", "Jul", "Oct"]);
  assert.deepEqual(labels("2020-06-01", "2026-12-31"), ["2021", "2023", "2025"]);
});
