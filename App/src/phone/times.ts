import { Refusal } from "../daemon/link";
import { type Day, secondsPerDay } from "../format/days";
import { hour, instantAt, minute, offsetAt, offsetText, secondsOf } from "../format/lengths";

// Times and lengths as the phone has to know them. Its zone is its own, which may not be the computer's.

/** How far a phone's clock is expected to be off, at most. */
export const clockDifference = 10 * minute;

const longestGoal = 366 * secondsPerDay;
const unitLengths: Record<string, number> = { d: secondsPerDay, h: hour, m: minute, s: 1 };

export function currentSecond(): number {
  return Math.floor(Date.now() / 1000);
}

/** The day that clocks here, or at that offset, showed then. */
export function dayAt(seconds: number, offset: number = offsetAt(seconds)): Day {
  return instantAt(seconds + offset).slice(0, 10);
}

/** As in "2026-03-01T20:00:00+01:00". */
export function momentAt(seconds: number, offset: number = offsetAt(seconds)): string {
  return instantAt(seconds + offset).replace("Z", offsetText(offset));
}

/** The offset that a time is written with, or else the one here. */
export function offsetIn(time: string): number {
  const clocks = /^(.*)[-+]\d\d:\d\d$/.exec(time)?.[1];
  return clocks ? secondsOf(`${clocks}Z`) - secondsOf(time) : offsetAt(secondsOf(time));
}

/** Reads a time as the forms give it: with an offset after a space, in UTC, or on the clocks here. */
export function readTime(text: string): string {
  const time = text.replace(" ", "");
  const isTime = /^\d{4}-\d\d-\d\dT/.test(time) && !Number.isNaN(secondsOf(time));
  if (!isTime) throw new Refusal({ message: `“${text}” is not a time.` });
  return momentAt(secondsOf(time), offsetIn(time));
}

/** The page needs a goal's length for the alert, so it takes only the spellings that it can read. */
export function readGoal(goal: unknown): number {
  if (typeof goal === "number") return goal;
  const text = String(goal).toLowerCase().replaceAll(" ", "");
  const [, fasting, eating] = /^(\d+):(\d+)$/.exec(text) ?? [];
  const parts = /^(\d+(\.\d+)?[dhms])+$/.test(text) ? (text.match(/[\d.]+[dhms]/g) ?? []) : [];
  const lengths = parts.map((part) => Number.parseFloat(part) * (unitLengths[part.slice(-1)] ?? 0));
  const sum = Math.round(lengths.reduce((total, length) => total + length, 0));
  const seconds = Number(fasting) + Number(eating) === 24 ? Number(fasting) * hour : sum;
  if (seconds >= 1 && seconds <= longestGoal) return seconds;
  throw new Refusal({ message: `“${goal}” is not a goal. Try 16h, 17h30m or 16:8.` });
}
