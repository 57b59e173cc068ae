import { Refusal } from "../daemon/link";
import { secondsPerDay } from "../format/days";
import { instantAt, secondsOf } from "../format/lengths";
import { type Deed, type Entry, type Head, type Log, type Request, type Words, waitingIn } from "./kept";
import { clockDifference, momentAt, readGoal } from "./times";
import type { Model, ShownFast } from "./view/model";
import { recordIn } from "./view/prediction";

// The life of an action on the phone:
//
//     waiting ──a head acknowledges it──▶ done ──a month, or a purge──▶ erased
//        ▲  │                              │
//   sent │  ▼ it is refused                ▼ a backup from before it is restored
//  again └─ returned ◀─────────────────────┘

/** When and under which id an action is added. */
export interface Stamp {
  now: number;
  id: string;
}

type SeenFast = NonNullable<Entry["fast"]>;
type Draft = Omit<Entry, "number" | "id" | "at">;

/** In characters of JSON: the daemon's longest text, and the one that it replaces. */
const largestEntry = 140_000;
const mostInOutbox = 200;
const mostDone = 300;
const doneLifetime = 30 * secondsPerDay;
/** A removal comes back if any of these has changed unseen. */
const guardsOfRemoval = ["text", "annotations", "value", "note"];
const addsRecord = /^(history|todo|entry|measurement)\.add$/;

/** Adds what a screen has asked for. `model` is what the screen showed. */
export function withAction(log: Log, model: Model, action: Request, stamp: Stamp): Log {
  if (action.action === "redo") return withUndoneAction(log, Number(action.rev), stamp);
  const at = momentAt(timeAfterAllSeen(log, model, stamp.now));
  if (action.action === "undo") {
    return appending(log, { request: { action: "undo" }, undoes: Number(action.rev), at }, stamp.id);
  }

  // As JSON, it loses the members that are `undefined`.
  const json = JSON.stringify(action);
  if (json.length > largestEntry) throw new Refusal({ message: "That is too long to send from the phone." });
  const { words, ...request }: Request & { words?: Words } = JSON.parse(json);
  if (request.goal !== undefined && request.goal !== null) request.goal = readGoal(request.goal);
  const draft = guarded({ request, words }, model);
  checkTimes(draft, secondsOf(at));
  return appending(log, { ...draft, at }, stamp.id, subjectOf(draft, model));
}

/** Sends a returned action once more, now over whatever has changed elsewhere. */
export function withActionAgain(log: Log, model: Model, number: number, stamp: Stamp): Log {
  const deed = log.deeds.find(({ entry, stage }) => entry.number === number && stage === "returned");
  if (!deed) return log;
  const { request, fast, words, at, id } = deed.entry;
  const draft = {
    request: { ...request, replaces: undefined },
    words,
    at,
    fast: fast && asShownNow(fast, request.action === "history.remove", model),
  };
  // A record keeps its id, which later actions name. The daemon would know a start's as refused.
  const isAddition = addsRecord.test(request.action);
  return appending(withoutDeed(log, number), draft, isAddition ? id : stamp.id, deed.subject);
}

export function withoutDeed(log: Log, number: number): Log {
  return {
    ...log,
    deeds: log.deeds.filter(({ entry, stage }) => entry.number !== number || stage !== "returned"),
  };
}

/** The first of the waiting actions, as many as one outbox takes. */
export function sendableIn(log: Log): Entry[] {
  let room = largestEntry + 10_000;
  return waitingIn(log)
    .slice(0, mostInOutbox)
    .filter((entry) => {
      room -= JSON.stringify(entry).length;
      return room >= 0;
    });
}

/** Takes in what a head says of this installation's actions. */
export function acknowledged(log: Log, head: Head, isPurged: boolean, stamp: Stamp): Log {
  const { upTo = 0, refused, appliedAfterAll = [], restoredAway } = head.acknowledged[log.installation] ?? {};
  // This storage is a copy from before those numbers were used, so they mean other actions here.
  if (upTo > log.postedUpTo) return asNewInstallation(log, stamp.id);

  function judged(deed: Deed): Deed {
    const { number, undoes } = deed.entry;
    if (appliedAfterAll.includes(number)) return { ...deed, stage: "done", reason: undefined };
    if (deed.stage === "returned" || (deed.stage === "waiting" && number > upTo)) return deed;
    const isSkipped = restoredAway && number >= restoredAway.first && number <= restoredAway.last;
    if (isSkipped || number > upTo) {
      const wasUndone = undoes !== undefined || log.deeds.some(({ entry }) => entry.undoes === number);
      const reason = "A backup from before it has been restored, so it may be missing.";
      return wasUndone ? { ...deed, stage: "done" } : { ...deed, stage: "returned", reason };
    }
    const reason = deed.stage === "waiting" ? refused?.[number] : undefined;
    return reason === undefined ? { ...deed, stage: "done" } : { ...deed, stage: "returned", reason };
  }

  const isKept = ({ stage, entry }: Deed): boolean =>
    stage !== "done" ||
    (!isPurged && entry.number > upTo - mostDone && stamp.now - secondsOf(entry.at) < doneLifetime);
  return { ...log, deeds: log.deeds.map(judged).filter(isKept) };
}

/** Ids keep the daemon from applying twice what it has had under the old name. */
function asNewInstallation(log: Log, installation: string): Log {
  return { ...log, installation, postedUpTo: 0, deeds: log.deeds.filter(({ stage }) => stage !== "done") };
}

function appending(log: Log, draft: Draft & { at: string }, id: string, subject?: string): Log {
  const number = log.lastNumber + 1;
  const request = addsRecord.test(draft.request.action) ? { ...draft.request, id } : draft.request;
  const deed: Deed = { entry: { ...draft, request, number, id }, stage: "waiting", subject };
  return { ...log, lastNumber: number, deeds: [...log.deeds, deed] };
}

/** Redo sends the action again, with its first time. */
function withUndoneAction(log: Log, undoNumber: number, stamp: Stamp): Log {
  const numbered = (number: unknown): Deed | undefined =>
    log.deeds.find(({ entry }) => entry.number === number);
  const deed = numbered(numbered(undoNumber)?.entry.undoes);
  if (!deed) throw new Refusal({ message: "It can no longer be brought back from here." });
  return appending(log, deed.entry, stamp.id, deed.subject);
}

/** A clock that is a little slow must not put an action before what its user has seen. */
function timeAfterAllSeen(log: Log, { head }: Model, now: number): number {
  const seen = [head.at, log.deeds.at(-1)?.entry.at ?? head.at].map(secondsOf);
  return Math.max(now, ...seen.filter((time) => time <= now + clockDifference));
}

/** Adds what the action was made from, so that it overrides nothing else. */
function guarded({ request, words }: Draft, model: Model): Draft {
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
    const fast = [...model.fasts.values()].find((shown) => shown.id === id);
    if (!fast) throw new Refusal({ message: "That fast is no longer there." });
    // The daemon compares the times and the goal with those that were seen.
    const ofNote = replaces ? { replaces: { note: (replaces as { note?: unknown }).note } } : {};
    return { request: { ...rest, ...ofNote }, fast: asSeen(fast, isRemoval) };
  }

  const record = model.todos.get(id)?.todo ?? model.entries.get(id) ?? model.readings.get(id)?.reading;
  if (!record || !(isRemoval || replaces)) return { request, words };
  const isOnlyTyped = record.number < 0;
  if (isOnlyTyped) return { request: { ...request, replaces: undefined }, words, isOfOwnRecord: true };
  if (!isRemoval) return { request, words };
  const seen = guardsOfRemoval.map((member) => [member, (record as Record<string, unknown>)[member] ?? null]);
  return { request: { ...request, replaces: Object.fromEntries(seen) } };
}

function asSeen({ run, start, end, goal, note }: ShownFast, isForRemoval: boolean): SeenFast {
  return { id: run, start, end, goal, note: isForRemoval ? note : undefined };
}

/** The fast that began nearest to the one that was seen, unless that is another day's. */
function asShownNow(seen: SeenFast, isForRemoval: boolean, { running, fasts }: Model): SeenFast {
  const shown = [...fasts.values()].map((fast) => asSeen(fast, isForRemoval));
  if (running) shown.push({ id: running.id, start: instantAt(running.start), goal: running.goal });
  const distance = ({ start }: SeenFast): number => Math.abs(secondsOf(start) - secondsOf(seen.start));
  const [nearest] = shown.sort((first, second) => distance(first) - distance(second));
  return nearest && distance(nearest) < secondsPerDay / 2 ? nearest : seen;
}

/** The daemon would refuse these too, but until then the page would show nonsense. */
function checkTimes({ request, fast }: Draft, now: number): void {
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
}

function subjectOf(draft: Draft, { todos, entries, readings }: Model): string | undefined {
  const id = recordIn(draft);
  return todos.get(id)?.todo.text ?? entries.get(id)?.text ?? readings.get(id)?.text;
}
