import { isOnlyTyped, Refusal } from "../daemon/link";
import { secondsPerDay } from "../format/days";
import { instantAt, secondsOf } from "../format/lengths";
import type { Entry, ShownRecord } from "./kept";
import { fastWithID, type Model, type ShownFast } from "./view/model";
import { recordIn } from "./view/prediction";

type SeenFast = NonNullable<Entry["fast"]>;
export type Draft = Omit<Entry, "number" | "id" | "at">;

/** A removal comes back if any of these has changed unseen. */
const guardsOfRemoval = ["text", "annotations", "value", "note"];

/** Adds what the action was made from, so that it overrides nothing else. */
export function guarded({ request, words }: Draft, model: Model): Draft {
  const { run: _run, id: _id, replaces, ...rest } = request;
  const isRemoval = request.action.endsWith(".remove");
  if (["finish", "adjust", "reset"].includes(request.action)) {
    if (!model.running) throw new Refusal({ message: "No fast is running." });
    const { id, start, goal } = model.running;
    return { request: rest, fast: { id: id || undefined, start: instantAt(start), goal } };
  }
  if (request.action === "start" && model.running)
    throw new Refusal({ message: "A fast is running already." });

  const id = recordIn({ request, words });
  if (request.action === "history.update" || request.action === "history.remove") {
    const fast = fastWithID(model, id);
    if (!fast) throw new Refusal({ message: "That fast is no longer there." });
    // The daemon compares the times and the goal with those that were seen.
    const ofNote = replaces ? { replaces: { note: (replaces as { note?: unknown }).note } } : {};
    return { request: { ...rest, ...ofNote }, fast: asSeen(fast, isRemoval) };
  }

  const record = shownRecord({ request, words }, model);
  if (!record || !(isRemoval || replaces)) return { request, words };
  if (isOnlyTyped(record))
    return { request: { ...request, replaces: undefined }, words, isOfOwnRecord: true };
  if (!isRemoval) return { request, words };
  const seen = guardsOfRemoval.map((member) => [member, (record as Record<string, unknown>)[member] ?? null]);
  return { request: { ...request, replaces: Object.fromEntries(seen) } };
}

function asSeen({ run, start, end, goal, note }: ShownFast, isForRemoval: boolean): SeenFast {
  return { id: run, start, end, goal, note: isForRemoval ? note : undefined };
}

/** The fast that began nearest to the one that was seen, unless that is another day's. */
export function asShownNow(seen: SeenFast, isForRemoval: boolean, { running, fasts }: Model): SeenFast {
  const shown = [...fasts.values()].map((fast) => asSeen(fast, isForRemoval));
  if (running) shown.push({ id: running.id, start: instantAt(running.start), goal: running.goal });
  const distance = ({ start }: SeenFast): number => Math.abs(secondsOf(start) - secondsOf(seen.start));
  const [nearest] = shown.sort((first, second) => distance(first) - distance(second));
  return nearest && distance(nearest) < secondsPerDay / 2 ? nearest : seen;
}

/** The daemon would refuse these too, but until then the page would show nonsense. */
export function checkTimes(draft: Draft, model: Model, now: number): void {
  const { request, fast } = draft;
  const times = [request.start, request.end, request.at].filter(
    (time): time is string => typeof time === "string",
  );
  if (request.action === "plan.set") return;
  if (times.some((time) => secondsOf(time) > now))
    throw new Refusal({ message: "That time is in the future." });
  const [start, end] = [request.start ?? fast?.start, request.end ?? fast?.end];
  if (start && end && secondsOf(String(end)) < secondsOf(String(start))) {
    throw new Refusal({ message: "The end is before the start." });
  }
  checkOverlap(draft, model);
}

/** A view may have fasts that overlap already, so only a new overlap is refused. */
function checkOverlap({ request, fast }: Draft, { fasts, running }: Model): void {
  if (!["adjust", "history.add", "history.update"].includes(request.action)) return;
  const hoursOf = (start: unknown, end: unknown): [number, number] => [
    secondsOf(String(start)),
    end ? secondsOf(String(end)) : Infinity,
  ];
  const others = [...fasts.values()].map(({ start, end }) => hoursOf(start, end));
  if (running) others.push([running.start, Infinity]);
  const meeting = ([start, end]: [number, number]): [number, number][] =>
    others.filter(([otherStart, otherEnd]) => otherStart < end && start < otherEnd);

  const before = fast ? meeting(hoursOf(fast.start, fast.end)) : [];
  const after = meeting(hoursOf(request.start ?? fast?.start, request.end ?? fast?.end));
  const isNew = (other: [number, number]): boolean =>
    !before.includes(other) && other[0] !== secondsOf(fast?.start ?? "");
  if (after.some(isNew)) throw new Refusal({ message: "That overlaps another fast." });
}

export function shownRecord(draft: Draft, model: Model): ShownRecord | undefined {
  const { todos, entries, readings } = model;
  const id = recordIn(draft);
  return todos.get(id)?.todo ?? entries.get(id) ?? readings.get(id)?.reading ?? fastWithID(model, id);
}
