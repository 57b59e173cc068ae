import type { CalendarDay, Fast, Entry as JournalEntry, ViewTables } from "../../daemon/schema";
import { type Day, dayNumber, secondsPerDay } from "../../format/days";
import { instantAt, secondsOf } from "../../format/lengths";
import type { Head, TableName, View } from "../kept";
import { dayAt } from "../times";

type Row<Name extends Exclude<TableName, "summary">> = ViewTables[Name][string];
export type ListedReading = Row<"readings">;
export type ListedTodo = Row<"todos">;

/** A finished fast. The view has no ids of those, so its `id` and `number` are made from its start. */
export interface ShownFast extends Fast {
  day: Day;
  isMet: boolean;
  /** The id by which the daemon can find it, if the phone knows one. */
  run?: string;
}

export interface RunningFast {
  /** Of its run, or of the action that started it. */
  id: string;
  start: number;
  offset: number;
  goal: number;
}

/** The view in a shape that actions can be laid over. */
export interface Model {
  head: Head;
  summary: Partial<ViewTables["summary"]>;
  days: ViewTables["days"];
  periods: ViewTables["periods"];
  points: ViewTables["points"];
  running?: RunningFast;
  /** The goal of a day for which the plan has none. */
  lastingGoal: number;
  /** By their starts. */
  fasts: Map<number, ShownFast>;
  /** Whether the fasts or the plan differ from what the head says of them. */
  hasOwnFasts: boolean;
  /** These three by their ids. */
  todos: Map<string, ListedTodo>;
  entries: Map<string, JournalEntry>;
  readings: Map<string, ListedReading>;
  /** The numbers of the to-dos that this phone has completed or removed. */
  closedTodos: Set<number>;
}

/** It stands in a fast whose note did not fit. Saving over it is refused, as over any unseen text. */
const absentNote = "(Its note is on the computer.)";

export function modelOf(view: View): Model {
  const { head } = view;
  const { phase, run, start, startOffset = 0, goal } = head.fast;
  const days = rowsOf(view, "days");
  const fasts = Object.entries(days).flatMap(([day, row]) => fastsOn(day, row));
  const isRunning = phase === "running" && run && start;
  return {
    head,
    summary: rowsOf(view, "summary"),
    days,
    periods: rowsOf(view, "periods"),
    points: rowsOf(view, "points"),
    running: isRunning ? { id: run, start: secondsOf(start), offset: startOffset, goal } : undefined,
    lastingGoal: head.lastingGoal,
    fasts: new Map(fasts.map((fast) => [fast.number, fast])),
    hasOwnFasts: false,
    todos: new Map(Object.entries(rowsOf(view, "todos"))),
    entries: new Map(Object.entries(rowsOf(view, "entries"))),
    readings: new Map(Object.entries(rowsOf(view, "readings"))),
    closedTodos: new Set(),
  };
}

/** The plan's day that a time belongs to, which lasts some hours past midnight. */
export function planDayAt({ head }: Model, seconds: number, offset?: number): Day {
  return dayAt(seconds - head.dayEnd, offset);
}

export function planOn(model: Model, day: Day): CalendarDay["plan"] {
  return model.days[day]?.plan ?? null;
}

export function usualGoalAt(model: Model, seconds: number, offset?: number): number {
  return planOn(model, planDayAt(model, seconds, offset))?.goal ?? model.lastingGoal;
}

export function lastFastIn({ fasts }: Model): ShownFast | undefined {
  return [...fasts.values()].sort((first, second) => first.number - second.number).at(-1);
}

export function fastWithID({ fasts }: Model, id: string): ShownFast | undefined {
  return [...fasts.values()].find((fast) => fast.id === id);
}

export function namesOfFast(start: number): Pick<Fast, "id" | "number" | "timer" | "start"> {
  return { id: `fast-${start}`, number: start, timer: "fast", start: instantAt(start) };
}

function rowsOf<Name extends TableName>(view: View, name: Name): ViewTables[Name] {
  const { rows, changes } = view.tables[name] ?? {};
  const current = Object.entries({ ...rows, ...changes }).filter(([, row]) => row !== null);
  return Object.fromEntries(current) as ViewTables[Name];
}

function fastsOn(day: Day, { fasts = [] }: Row<"days">): ShownFast[] {
  return fasts.map(({ offset = 0, endShift = 0, ...fast }) => {
    const start = dayNumber(day) * secondsPerDay + fast.start;
    return {
      ...namesOfFast(start),
      end: instantAt(start + fast.seconds),
      startOffset: offset,
      endOffset: offset + endShift,
      goal: fast.goal ?? null,
      note: fast.lacksNote ? absentNote : (fast.note ?? null),
      day,
      isMet: !fast.isMissed,
    };
  });
}
