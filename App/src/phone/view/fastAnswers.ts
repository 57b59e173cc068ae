import type { CalendarDay, Queries, Results } from "../../daemon/schema";
import { addDays, type Day, dayNumber, eachDay, secondsPerDay, weekday, yearOf } from "../../format/days";
import { hour, instantAt, lengthOf, secondsOf } from "../../format/lengths";
import { dayAt } from "../times";
import { lastFastIn, type Model, planDayAt, planOn, type ShownFast, usualGoalAt } from "./model";

// The queries about fasts, looked up in the view. Totals are the daemon's, as of its last word.

type Status = Results["status"];
type Trends = Results["trends"];
type Unit = Trends["by"];
type Bar = Trends["bars"][number];
type Period = Model["periods"][string];

/** As the daemon draws them. */
const mostBars = 106;
const hoursOfShades = [12, 16, 20];

const emptyPeriod: Period = {
  ...{ count: 0, goalsMet: 0, totalSeconds: 0, averageSeconds: 0, planned: 0, kept: 0, open: 0, rest: 0 },
  ...{ usualStart: null, usualEnd: null, medianSeconds: null, longestSeconds: null, longestStreak: null },
};

export function statusOf(model: Model, now: number): Status {
  const { running, head } = model;
  const today = planDayAt(model, now);
  const common = { ...head.fast, plan: planOn(model, today), progress: 0, sinceLast: null, others: {} };
  if (!running) return { ...common, ...betweenFasts(model, now), stage: "idle", elapsed: 0, remaining: 0 };

  const { id, start, offset, goal } = running;
  const remaining = Math.max(0, start + goal - now);
  return {
    ...common,
    ...{ phase: "running", run: id, start: instantAt(start), startOffset: offset, end: null, goal },
    goalAt: instantAt(start + goal),
    stage: remaining > 0 ? "running" : "reached",
    elapsed: now - start,
    remaining,
  };
}

function betweenFasts(model: Model, now: number): Partial<Status> {
  const { head, hasOwnFasts } = model;
  const idle = {
    phase: "idle",
    run: null,
    start: null,
    goalAt: null,
    goal: usualGoalAt(model, now),
  } as const;
  const today = planDayAt(model, now);
  const last = lastFastIn(model);
  const isNextStale = hasOwnFasts || (head.fast.next?.day ?? today) < today;
  const next = isNextStale ? nextPlanned(model, today, last) : head.fast.next;
  if (!hasOwnFasts) return { ...idle, next };
  if (!last) return { ...idle, next, lastEnd: null, windowEnd: null };

  const window = head.window ?? secondsPerDay - (last.goal ?? model.lastingGoal);
  const windowEnd = next?.start ?? instantAt(secondsOf(last.end) + window);
  return { ...idle, next, lastEnd: last.end, lastEndOffset: last.endOffset, windowEnd };
}

/** The first planned day that the last fast has not taken. */
function nextPlanned(model: Model, today: Day, last: ShownFast | undefined): Status["next"] {
  for (const day of eachDay(today, addDays(today, 7))) {
    const { plan, outcome } = model.days[day] ?? {};
    if (!outcome || !plan?.goal || (last && last.day >= day)) continue;
    const start = model.head.alerts.reminders.find((time) => planDayAt(model, secondsOf(time)) === day);
    return { day, goal: plan.goal, start: start ?? null };
  }
  return null;
}

export function calendarOf(model: Model, from: Day, to: Day): CalendarDay[] {
  const byDay = new Map<Day, ShownFast[]>();
  for (const fast of model.fasts.values()) byDay.set(fast.day, [...(byDay.get(fast.day) ?? []), fast]);
  return eachDay(from, to).map((day) => {
    const row = model.days[day];
    const fasts = (byDay.get(day) ?? []).sort((first, second) => first.number - second.number);
    const longestSeconds = fasts.length > 0 ? Math.max(...fasts.map(lengthOf)) : null;
    const met = fasts.filter(({ isMet }) => isMet).map(({ number }) => number);
    const isRunning = row?.outcome === "running" && !model.running;
    return {
      ...{ day, fasts, longestSeconds, plan: row?.plan ?? null },
      shade: row?.shade ?? shadeOf(longestSeconds),
      outcome: isRunning ? "open" : (row?.outcome ?? null),
      metGoal: met.length > 0 ? met : undefined,
    };
  });
}

/** For a fast that the daemon has yet to hear of. */
function shadeOf(seconds: number | null): CalendarDay["shade"] {
  if (seconds === null) return null;
  return hoursOfShades.filter((hours) => seconds >= hours * hour).length as CalendarDay["shade"];
}

/** `firstDay` is that of the first record of what is drawn. */
export function trendsOf(
  model: Model,
  question: Queries["trends"],
  firstDay: Day | undefined,
  now: number,
): Trends {
  const today = dayAt(now);
  const first = firstDay !== undefined && firstDay < today ? firstDay : today;
  const { period, lastDays } = question;
  let [from, to] = [lastDays ? addDays(today, 1 - lastDays) : first, today];
  if (period) [from, to] = daysAround(question.day ?? today, period);

  const dayCount = dayNumber(to) - dayNumber(from) + 1;
  const by =
    (["day", "week"] as const).find((unit) => dayCount <= mostBars * (unit === "day" ? 1 : 7)) ?? "month";
  const calendar = by === "day" || period === "year" ? calendarOf(model, from, to) : [];
  return {
    ...(model.periods[period ? `${period} ${from}` : "all"] ?? emptyPeriod),
    ...{ from, to, today, by },
    earlier: first < from ? addDays(from, -1) : null,
    later: to < today ? addDays(to, 1) : null,
    bars: by === "day" ? calendar.flatMap((day) => barOfDay(model, day)) : barsOfPeriods(model, by, from, to),
    shades: period === "year" ? calendar.map(({ shade }) => shade) : undefined,
    periods: period || lastDays ? undefined : years(model),
  };
}

export function daysAround(day: Day, unit: Unit): [Day, Day] {
  if (unit === "day") return [day, day];
  if (unit === "week") return [addDays(day, -weekday(day)), addDays(day, 6 - weekday(day))];
  if (unit === "year") return [`${yearOf(day)}-01-01`, `${yearOf(day)}-12-31`];
  const first = `${day.slice(0, 8)}01`;
  const firstOfNext = `${addDays(first, 31).slice(0, 8)}01`;
  return [first, addDays(firstOfNext, -1)];
}

function barOfDay(model: Model, { day, fasts, metGoal = [] }: CalendarDay): Bar[] {
  const last = fasts.at(-1);
  if (!last) return [];
  const own = { from: day, to: day, count: fasts.length, goalsMet: metGoal.length };
  return [model.days[day]?.bar ?? { ...own, seconds: lengthOf(last), goal: last.goal }];
}

function barsOfPeriods(model: Model, unit: Unit, from: Day, to: Day): Bar[] {
  return periodsBy(model, unit).flatMap(([first, { count, goalsMet, medianSeconds, goal = null }]) => {
    const [, last] = daysAround(first, unit);
    if (medianSeconds === null || last < from || first > to) return [];
    if (first < from || last > to)
      return barOfPart(model, first < from ? from : first, last > to ? to : last);
    return [{ from: first, to: last, count, goalsMet, seconds: medianSeconds, goal }];
  });
}

/** For a week or a month that the chart's edge cuts. */
function barOfPart(model: Model, from: Day, to: Day): Bar[] {
  const fasts = [...model.fasts.values()].filter(({ day }) => day >= from && day <= to);
  fasts.sort((first, second) => lengthOf(first) - lengthOf(second));
  const middle = fasts[Math.floor(fasts.length / 2)];
  const below = fasts[Math.floor((fasts.length - 1) / 2)];
  if (!middle || !below) return [];
  // An average over two goals would be a length that never occurs.
  const seconds = Math.floor((lengthOf(middle) + lengthOf(below.goal === middle.goal ? below : middle)) / 2);
  const goalsMet = fasts.filter(({ isMet }) => isMet).length;
  return [{ from, to, count: fasts.length, goalsMet, seconds, goal: middle.goal }];
}

function years(model: Model): Trends["periods"] {
  return periodsBy(model, "year").map(([first, totals]) => ({ ...totals, period: yearOf(first) }));
}

/** With their first days, oldest first. */
function periodsBy({ periods }: Model, unit: Unit): [Day, Period][] {
  const rows = Object.entries(periods).filter(([key]) => key.startsWith(`${unit} `));
  return rows.map(([key, row]): [Day, Period] => [key.slice(unit.length + 1), row]).sort(byKey);
}

export function byKey([first]: [string, unknown], [second]: [string, unknown]): number {
  return first < second ? -1 : 1;
}
