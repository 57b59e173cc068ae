// A day is its ISO date, as on the wire. Arithmetic on it is done in UTC, where each has 24 hours.

export type Day = string;

export const secondsPerDay = 86_400;
export const weekdayNames = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** As the daemon spells them. */
export const weekdays = [
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
] as const;

const monthNames =
  "January February March April May June July August September October November December".split(" ");

/** Days since 1970. */
export function dayNumber(day: Day): number {
  return Date.parse(day) / 1000 / secondsPerDay;
}

function dayAt(number: number): Day {
  return new Date(number * secondsPerDay * 1000).toISOString().slice(0, 10);
}

export function addDays(day: Day, count: number): Day {
  return dayAt(dayNumber(day) + count);
}

/** Monday is 0. */
export function weekday(day: Day): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function weekdayName(day: Day): string {
  return weekdayNames[weekday(day)] ?? "";
}

export function dayOfMonth(day: Day): number {
  return Number(day.slice(8));
}

export function yearOf(day: Day): string {
  return day.slice(0, 4);
}

export function monthName(day: Day): string {
  return monthNames[Number(day.slice(5, 7)) - 1] ?? "";
}

export function shortMonthName(day: Day): string {
  return monthName(day).slice(0, 3);
}

/** As in "3 Mar". */
export function shortDate(day: Day): string {
  return `${dayOfMonth(day)} ${shortMonthName(day)}`;
}

/** As in "3 – 9 Mar 2026". */
export function rangeText(from: Day, to: Day): string {
  const end = `${shortDate(to)} ${yearOf(to)}`;
  if (from === to) return `${weekdayName(to)} ${end}`;
  if (yearOf(from) !== yearOf(to)) return `${shortDate(from)} ${yearOf(from)} – ${end}`;
  return `${monthName(from) === monthName(to) ? dayOfMonth(from) : shortDate(from)} – ${end}`;
}

export function eachDay(from: Day, to: Day): Day[] {
  const first = dayNumber(from);
  return Array.from({ length: dayNumber(to) - first + 1 }, (_, offset) => dayAt(first + offset));
}
