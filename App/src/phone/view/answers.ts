import { Refusal } from "../../daemon/link";
import type { Queries, Results } from "../../daemon/schema";
import { addDays, type Day } from "../../format/days";
import { instantAt, secondsOf } from "../../format/lengths";
import { dayAt } from "../times";
import { readWords } from "../words";
import { calendarOf, daysAround, statusOf, trendsOf } from "./fastAnswers";
import { fastWithID, lastFastIn, type Model, usualGoalAt } from "./model";
import {
  completedIn,
  countsOf,
  entriesOf,
  isOverdue,
  kindNamed,
  kindsOf,
  readingsOf,
  seriesOf,
  todosOf,
} from "./recordAnswers";

type Answers = {
  [Name in keyof Queries]?: (model: Model, question: Queries[Name], now: number) => Results[Name];
};

const answers: Answers = {
  display: (model) => model.head.display,
  status: (model, _, now) => statusOf(model, now),
  today: todayOf,
  calendar: (model, { from, to }) => calendarOf(model, from, to),
  trends(model, question, now) {
    const { kind } = question;
    if (kind === undefined) return trendsOf(model, question, model.summary.firstDay, now);
    const trends = trendsOf(model, question, kindNamed(model, kind)?.firstDay ?? undefined, now);
    return { ...trends, series: seriesOf(model, kind, question, trends.from) };
  },
  review: reviewOf,
  plan: (model) => model.summary.plan ?? refuse("The plan has not reached this phone yet."),
  todos: todosOf,
  "todo.counts": (model, _, now) => countsOf(model, now),
  entries: entriesOf,
  "measurement.kinds": kindsOf,
  record: recordOf,
  parse: (_, words) => readWords(words),
};

/** Answers a screen's query from what the phone has. */
export function answer<Name extends keyof Queries>(
  model: Model,
  name: Name,
  question: Queries[Name],
  now: number,
): Results[Name] {
  return answers[name]?.(model, question, now) ?? refuse("That is only on the computer.");
}

function refuse(message: string): never {
  throw new Refusal({ message });
}

function todayOf(model: Model, { limit }: Queries["today"], now: number): Results["today"] {
  const day = dayAt(now);
  const { glance } = model.summary;
  const status = statusOf(model, now);
  const due = todosOf(model, { dueBy: day, limit }, now);
  const weight = readingsOf(model, "weight").at(-1);
  return {
    ...{ day, status, active: status, plan: status.plan ?? null, display: model.head.display },
    startGoal: usualGoalAt(model, now),
    streak: glance?.streak ?? null,
    due,
    overdue: due.filter((todo) => isOverdue(todo, now)).map(({ number }) => number),
    dueButBlocked: todosOf(model, { dueBy: day, blocked: "only" }, now).length,
    open: countsOf(model, now).open,
    weight: weight?.reading ?? null,
    weightText: weight?.text ?? null,
    weightTrendText: glance?.weightTrendText ?? null,
    waterText: glance?.day === day ? glance.waterText : null,
    problems: glance?.problems ?? [],
    ...{ canShare: false, weightTrend: null, water: null, weatherStaleAt: null },
    ...{ weather: { status: "unset" }, sync: { status: "unset" } },
  };
}

function reviewOf(model: Model, { to }: Queries["review"], now: number): Results["review"] {
  const today = dayAt(now);
  const [monday, sunday] = daysAround(to ?? today, "week");
  const { thisWeek, lastWeek } = model.summary;
  const review = [thisWeek, lastWeek].find((week) => week?.from === monday);
  if (!review) return refuse("This phone has the reviews of two weeks. The others are on the computer.");

  const isInWeek = (day: Day): boolean => day >= monday && day <= sunday;
  const completed = completedIn(model).filter(
    ({ completedAt }) => completedAt && isInWeek(dayAt(secondsOf(completedAt))),
  );
  const entries = entriesOf(model, {}).filter(({ at, offset = 0 }) => isInWeek(dayAt(secondsOf(at), offset)));
  const due = todosOf(model, { dueBy: addDays(today, 7) }, now);
  const overdue = due.filter((todo) => isOverdue(todo, now)).map(({ number }) => number);
  const goalAt = model.running ? instantAt(model.running.start + model.running.goal) : null;
  return {
    ...review,
    fasts: { ...review.fasts, days: calendarOf(model, monday, sunday) },
    completed: completed.reverse(),
    entries,
    next: { ...review.next, goalAt, due, overdue },
  };
}

function recordOf(model: Model, { kind, id }: Queries["record"]): Results["record"] {
  const key = String(id);
  const finders: Partial<Record<typeof kind, () => Results["record"] | undefined>> = {
    history: () => (key === "last" ? lastFastIn(model) : fastWithID(model, key)),
    todos: () => model.todos.get(key)?.todo,
    entries: () => model.entries.get(key),
    measurements: () => model.readings.get(key)?.reading,
  };
  return finders[kind]?.() ?? refuse("This phone does not have that record.");
}
