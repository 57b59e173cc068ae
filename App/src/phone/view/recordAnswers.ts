import type { Entry, Queries, Results, Todo } from "../../daemon/schema";
import type { Day } from "../../format/days";
import { secondsOf } from "../../format/lengths";
import { dayAt } from "../times";
import { byKey } from "./fastAnswers";
import type { ListedReading, Model } from "./model";

// The queries about to-dos, entries and measurements, looked up in the view.

type Series = NonNullable<Results["trends"]["series"]>;
type Kind = NonNullable<Model["summary"]["kinds"]>[number];

const emptySeries: Series = {
  ...{ unit: null, lines: [], count: 0, readings: [] },
  ...{ trendText: null, changeText: null, perWeekText: null },
};
/** As the daemon draws them. */
const mostPoints = 366;

export function todosOf(model: Model, question: Queries["todos"], now: number): Results["todos"] {
  const { filter, waiting = "hidden", overdue, search, tags = [], dueBy, limit } = question;
  const blocked = question.blocked ?? (waiting === "hidden" ? "hidden" : "included");
  const matches = (todo: Todo): boolean =>
    (overdue === undefined || isOverdue(todo, now) === overdue) &&
    (dueBy === undefined || (todo.due !== null && todo.due <= dueBy)) &&
    hasWords([todo.text, ...(todo.annotations ?? [])].join("\n"), search) &&
    tags.every((tag) => hasTag(todo, tag));
  if (filter === "completed") return completedIn(model).filter(matches).slice(0, limit);
  const open = openIn(model).filter(
    (todo) => admits(waiting, isWaiting(todo, now)) && admits(blocked, todo.blockedBy !== undefined),
  );
  return open.filter(matches).slice(0, limit);
}

function admits(visibility: Queries["todos"]["waiting"], isOfThatSort: boolean): boolean {
  return visibility === "included" || isOfThatSort === (visibility === "only");
}

/** The daemon's counts, and what this phone has changed about them. */
export function countsOf(model: Model, now: number): Results["todo.counts"] {
  const open = openIn(model);
  const waiting = open.filter((todo) => isWaiting(todo, now)).length;
  const blocked = open.filter((todo) => todo.blockedBy && !isWaiting(todo, now)).length;
  const { absentTodos } = model.summary;
  return {
    open: open.length - waiting - blocked + (absentTodos?.open ?? 0),
    waiting,
    blocked,
    completed: completedIn(model).length + (absentTodos?.completed ?? 0),
    filter: "all",
  };
}

export function isOverdue({ completed, due, dueAt }: Todo, now: number): boolean {
  if (completed || due === null) return false;
  return dueAt === null ? due < dayAt(now) : secondsOf(dueAt) < now;
}

function isWaiting({ wait }: Todo, now: number): boolean {
  return Boolean(wait && wait > dayAt(now));
}

/** A to-do that this phone has completed or removed blocks no other. */
function openIn({ todos, closedTodos }: Model): Results["todos"] {
  const open = [...todos.values()].filter(({ todo }) => !todo.completed);
  const place = ({ number }: Todo): number => Math.abs(number);
  open.sort((first, second) => first.urgency - second.urgency || place(first.todo) - place(second.todo));
  return open.map(({ todo, blockedBy = [] }) => {
    const blockers = blockedBy.filter((number) => !closedTodos.has(number));
    return blockers.length > 0 ? { ...todo, blockedBy: blockers } : todo;
  });
}

/** The latest first. */
export function completedIn({ todos }: Model): Todo[] {
  const time = (todo: Todo): number => secondsOf(todo.completedAt ?? todo.created);
  const completed = [...todos.values()].map(({ todo }) => todo).filter((todo) => todo.completed);
  return completed.sort((first, second) => time(second) - time(first) || second.number - first.number);
}

/** Oldest first. */
export function entriesOf(model: Model, question: Queries["entries"]): Entry[] {
  const { search, tag, tags = [], withoutTags = [], limit = Infinity } = question;
  const wanted = tag === undefined ? tags : [...tags, tag];
  const matching = [...model.entries.values()].filter(
    (entry) =>
      hasWords(entry.text, search) &&
      wanted.every((name) => hasTag(entry, name)) &&
      !withoutTags.some((name) => hasTag(entry, name)),
  );
  return lastOf(matching.sort(byTime), limit);
}

export function kindNamed(model: Model, name: string): Kind | undefined {
  return model.summary.kinds?.find(({ kind }) => isSame(kind, name));
}

/** With those that this phone has just begun. */
export function kindsOf(model: Model): Results["measurement.kinds"] {
  const kinds: Results["measurement.kinds"] = [...(model.summary.kinds ?? [])];
  for (const { reading } of model.readings.values()) {
    if (kinds.some(({ kind }) => isSame(kind, reading.kind))) continue;
    kinds.push({ kind: reading.kind, count: 1, latest: reading });
  }
  return kinds.sort((first, second) => first.kind.localeCompare(second.kind));
}

/** Oldest first. */
export function readingsOf(model: Model, kind: string): ListedReading[] {
  const readings = [...model.readings.values()].filter(({ reading }) => isSame(reading.kind, kind));
  return readings.sort((first, second) => byTime(first.reading, second.reading));
}

export function seriesOf(model: Model, kind: string, question: Queries["trends"], from: Day): Series {
  const figures = kindNamed(model, kind)?.ranges[question.lastDays ?? "all"] ?? emptySeries;
  const readings = readingsOf(model, kind).filter(
    ({ reading }) => dayAt(secondsOf(reading.at), reading.offset ?? 0) >= from,
  );
  return {
    ...figures,
    lines: linesOf(model, kind, from),
    count: readings.length,
    readings: lastOf(readings, question.limit ?? Infinity),
  };
}

function linesOf(model: Model, kind: string, from: Day): Series["lines"] {
  const rows = Object.entries(model.points).filter(([key]) => key >= from && isSame(key.slice(11), kind));
  const lines: Series["lines"] = [];
  for (const [key, { beginsLine, ...point }] of rows.sort(byKey)) {
    if (beginsLine || lines.length === 0) lines.push([]);
    lines.at(-1)?.push({ day: key.slice(0, 10), ...point });
  }
  const step = Math.ceil(rows.length / mostPoints);
  return lines.map((line) =>
    line.filter((_, position) => position % step === 0 || position === line.length - 1),
  );
}

function byTime(first: { at: string; number: number }, second: { at: string; number: number }): number {
  return secondsOf(first.at) - secondsOf(second.at) || Math.abs(first.number) - Math.abs(second.number);
}

function lastOf<Item>(items: Item[], count: number): Item[] {
  return items.slice(Math.max(0, items.length - count));
}

function hasWords(text: string, search = ""): boolean {
  const folded = (words: string): string => words.normalize().toLowerCase();
  return search.split(/\s+/).every((word) => folded(text).includes(folded(word)));
}

/** A tag that is nested in the wanted one counts too. */
function hasTag({ tags }: { tags: string[] }, wanted: string): boolean {
  return tags.some((tag) => `${tag}.`.toLowerCase().startsWith(`${wanted}.`.toLowerCase()));
}

function isSame(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}
