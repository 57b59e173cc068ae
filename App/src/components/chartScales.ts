import {
  type Day,
  dayOfMonth,
  eachDay,
  shortDate,
  shortMonthName,
  weekday,
  weekdayName,
  yearOf,
} from "../format/days";

export type Scale = (value: number) => number;

export interface DayTick {
  day: Day;
  label: string;
}

export function linearScale([from, to]: [number, number], [start, end]: [number, number]): Scale {
  return (value) => start + ((value - from) / (to - from)) * (end - start);
}

/** At most six round values, of which the first and the last enclose `low` and `high`. */
export function roundTicks(low: number, high: number, leastStep = 0): number[] {
  // A flat line still needs an axis.
  const margin = low === high ? Math.max(Math.abs(low) / 100, 0.5) : 0;
  const least = Math.max((high - low + 2 * margin) / 4, leastStep);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= least) ?? 10);
  const first = Math.floor((low - margin) / step);
  const count = Math.ceil((high + margin) / step) - first + 1;
  return Array.from({ length: count }, (_, position) => Number(((first + position) * step).toPrecision(12)));
}

/** Hours from zero to at least `longest`, in steps that divide a day or are whole days. */
export function hourTicks(longest: number): number[] {
  const step = [1, 2, 4, 6, 8, 12].find((hours) => hours * 4 >= longest) ?? 24 * Math.ceil(longest / 96);
  return Array.from({ length: Math.max(Math.ceil(longest / step), 1) + 1 }, (_, position) => position * step);
}

/** Labels for weekdays, Mondays, months or years, of which at most `most` are evenly chosen. */
export function dayTicks(from: Day, to: Day, most: number): DayTick[] {
  const days = eachDay(from, to);
  if (days.length <= 7) return days.map((day) => ({ day, label: weekdayName(day) }));

  const months = days.filter((day) => dayOfMonth(day) === 1);
  const years = months.filter((day) => day.endsWith("-01-01"));
  let ticks: DayTick[];
  if (years.length >= 3) {
    ticks = years.map((day) => ({ day, label: yearOf(day) }));
  } else if (months.length >= 3) {
    const isYearNeeded = years.length > 0 && months.length > 12;
    ticks = months.map((day) => ({
      day,
      label: shortMonthName(day) + (isYearNeeded ? ` ’${day.slice(2, 4)}` : ""),
    }));
  } else {
    const marked = days.length <= 21 ? days : days.filter((day) => weekday(day) === 0);
    ticks = marked.map((day) => ({ day, label: shortDate(day) }));
  }
  const step = Math.ceil(ticks.length / Math.max(most, 1));
  return ticks.filter((_, position) => position % step === 0);
}
