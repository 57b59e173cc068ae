import type { Todo } from "../../daemon/schema";
import { instantAt, secondsOf } from "../../format/lengths";
import type { Entry, Log, View } from "../kept";
import { offsetIn } from "../times";
import { type Model, modelOf } from "./model";
import { concernsFasts, predictFast, takeBackFromFast } from "./predictionOfFasts";
import { predictPlan } from "./predictionOfPlan";

// Only simple results are predicted. Typed words show as they were typed, and a repeating to-do gets
// its successor, and a weight its place in the trend, when the daemon answers.

/** The last view, with the actions that it does not show yet laid over it. */
export function predict(view: View, log: Log): Model {
  const model = modelOf(view);
  // A head may have come without its tables. It has the fast, but not the records.
  const unshown = log.deeds.filter(
    ({ stage, entry }) =>
      stage === "waiting" || (stage === "done" && entry.number > view.tablesUpTo && !concernsFasts(entry)),
  );
  const undone = new Set(unshown.map(({ entry }) => entry.undoes));
  for (const { entry } of unshown) {
    const target = log.deeds.find((deed) => deed.entry.number === entry.undoes);
    if (target?.stage === "done" && !unshown.includes(target)) takeBack(model, target.entry);
    if (undone.has(entry.number)) continue;
    if (entry.rewrites) forget(model, entry.rewrites);
    predictPlan(model, entry);
    if (concernsFasts(entry)) predictFast(model, entry);
    else predictRecord(model, entry);
  }
  return model;
}

/** The id of the record that an action is about. */
export function recordIn({ request, words }: Pick<Entry, "request" | "words">): string {
  return String(request.id ?? words?.id ?? words?.fields?.id ?? "");
}

function predictRecord(model: Model, entry: Entry): void {
  const [noun, verb] = entry.request.action.split(".");
  const id = recordIn(entry);
  if (verb === "remove") forget(model, id);
  else if (noun === "todo") predictTodo(model, entry, id);
  else if (noun === "entry") predictEntry(model, entry, id);
  else if (noun === "measurement") predictReading(model, entry, id);
}

function takeBack(model: Model, entry: Entry): void {
  const { request } = entry;
  if (concernsFasts(entry)) {
    takeBackFromFast(model, entry);
  } else if (request.action.endsWith(".add")) {
    forget(model, recordIn(entry));
  } else if (typeof request.completed === "boolean") {
    predictRecord(model, { ...entry, request: { ...request, completed: !request.completed } });
  }
}

function forget({ todos, entries, readings, closedTodos }: Model, id: string): void {
  const listed = todos.get(id);
  if (listed) closedTodos.add(listed.todo.number);
  for (const records of [todos, entries, readings]) records.delete(id);
}

function textIn({ request, words }: Entry): string {
  return String(request.text ?? words?.text ?? "").trim();
}

/** Its number is below zero, which is how `isOnlyTyped` knows it. */
function newRecord({ id, number }: Entry): { id: string; number: number } {
  return { id, number: -number };
}

function predictTodo(model: Model, entry: Entry, id: string): void {
  const { request } = entry;
  const at = instantAt(secondsOf(entry.at));
  const known = model.todos.get(id);
  if (request.action === "todo.add") {
    if (known) return;
    const blank = { completed: request.completed === true, due: null, dueAt: null, tags: [], altered: null };
    const todo = { ...newRecord(entry), ...blank, text: textIn(entry), created: at };
    model.todos.set(id, { todo, urgency: Number.MAX_SAFE_INTEGER });
    return;
  }
  if (!known) return;

  const changes = request as Partial<Todo & Record<"addTags" | "removeTags", string[]>>;
  const { text, completed, annotations, addTags = [], removeTags = [] } = { ...known.todo, ...changes };
  const tags = [...new Set([...known.todo.tags, ...addTags])].filter((tag) => !removeTags.includes(tag));
  const completedAt = completed ? (known.todo.completedAt ?? at) : null;
  const todo = { ...known.todo, text: text.trim(), completed, completedAt, annotations, tags };
  model.todos.set(id, { ...known, todo });
  if (completed) model.closedTodos.add(todo.number);
  else model.closedTodos.delete(todo.number);
}

function predictEntry(model: Model, entry: Entry, id: string): void {
  const { request } = entry;
  const known = model.entries.get(id);
  if (request.action === "entry.add") {
    if (known) return;
    model.entries.set(id, {
      ...newRecord(entry),
      ...timeOf(entry.at),
      text: textIn(entry),
      tags: [],
    });
  } else if (known) {
    const text = String(request.text ?? known.text).trim();
    model.entries.set(id, { ...known, ...timeIfGiven(request.at), text });
  }
}

function predictReading(model: Model, entry: Entry, id: string): void {
  const { request, words } = entry;
  const known = model.readings.get(id);
  const typed = words?.text?.trim();
  if (request.action === "measurement.add") {
    if (known) return;
    // Without a field for the kind, the first word names it.
    const [firstWord = "", ...others] = typed?.split(/\s+/) ?? [];
    const kind = String(words?.fields?.kind ?? firstWord);
    const amount = words?.fields?.kind === undefined ? others.join(" ") : (typed ?? "");
    const { value, unit, text } = amountIn(amount, unitOf(model, kind));
    const reading = { ...newRecord(entry), ...timeOf(entry.at), kind, value, unit, note: null };
    model.readings.set(id, { reading, text, isOutlier: false });
  } else if (known) {
    const { value, unit, text } = typed
      ? amountIn(typed, unitOf(model, known.reading.kind))
      : { ...known.reading, ...known };
    const note = request.note === undefined ? known.reading.note : (request.note as string | null);
    const reading = { ...known.reading, ...timeIfGiven(words?.fields?.at), value, unit, note };
    model.readings.set(id, { ...known, text, reading });
  }
}

function unitOf({ head: { display } }: Model, kind: string): string | null {
  const units: Record<string, string | null> = { weight: display.weight, water: display.water };
  return Object.hasOwn(units, kind) ? (units[kind] ?? null) : null;
}

/** A bare number is in the unit that its kind is shown in. Anything else shows as it was typed. */
function amountIn(typed: string, usual: string | null): { value: number; unit: string | null; text: string } {
  const [, number = "0", rest] = /^(-?\d+(?:[.,]\d+)?)?\s*(.*)/s.exec(typed) ?? [];
  const unit = rest || usual;
  return { value: Number(number.replace(",", ".")), unit, text: rest || !unit ? typed : `${typed} ${unit}` };
}

function timeOf(time: string): { at: string; offset: number } {
  return { at: instantAt(secondsOf(time)), offset: offsetIn(time) };
}

function timeIfGiven(time: unknown): { at?: string; offset?: number } {
  return typeof time === "string" ? timeOf(time) : {};
}
