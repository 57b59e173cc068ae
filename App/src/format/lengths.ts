import type { Fast, GoalTimer } from "../daemon/schema";

export const minute = 60;
export const hour = 60 * minute;

/** Seconds since 1970. */
export function secondsOf(instant: string): number {
  return Date.parse(instant) / 1000;
}

export function hasPassed(instant: string | null | undefined): boolean {
  return instant ? Date.parse(instant) <= Date.now() : false;
}

export function instantAt(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace(".000", "");
}

export function lengthOf(fast: Fast): number {
  return secondsOf(fast.end) - secondsOf(fast.start) - (fast.paused ?? 0);
}

/** The daemon sends no ticks, so the page counts on from a timer's start. */
export function elapsedOf(timer: GoalTimer, now: number): number {
  if (!timer.start) return 0;
  const stop = timer.end ?? timer.pausedAt;
  return Math.max(0, (stop ? secondsOf(stop) : now) - secondsOf(timer.start) - (timer.paused ?? 0));
}

export function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}

/** Seconds east of UTC on this browser's own clocks. */
export function offsetAt(seconds: number): number {
  return -new Date(seconds * 1000).getTimezoneOffset() * minute;
}

/** As in "-07:00". */
export function offsetText(offset: number): string {
  const minutes = Math.round(Math.abs(offset) / minute);
  return `${offset < 0 ? "-" : "+"}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

/** As in "8:05:09". */
export function stopwatch(seconds: number): string {
  return `${Math.floor(seconds / hour)}:${twoDigits(Math.floor(seconds / minute) % 60)}:${twoDigits(seconds % minute)}`;
}

/** The same, but "4:09" below an hour. */
export function shortStopwatch(seconds: number): string {
  return stopwatch(seconds).replace(/^0:0?/, "");
}

/** As in "16h", "16h 5m" or "45s". Seconds show only below a minute. */
export function span(seconds: number): string {
  if (seconds < minute) return `${seconds}s`;
  const hours = Math.floor(seconds / hour);
  const minutes = Math.floor(seconds / minute) % 60;
  return [hours > 0 && `${hours.toLocaleString("en")}h`, minutes > 0 && `${minutes}m`]
    .filter(Boolean)
    .join(" ");
}

/** Rounded up to a minute, so that it and the time elapsed add up to the goal. */
export function spanLeft(seconds: number): string {
  return span(Math.ceil(seconds / minute) * minute);
}

/** As the daemon reads it back, to the second. */
export function typedLength(seconds: number): string {
  const parts = { h: Math.floor(seconds / hour), m: Math.floor(seconds / minute) % 60, s: seconds % minute };
  return Object.entries(parts)
    .map(([unit, count]) => (count > 0 ? count + unit : ""))
    .join("");
}
