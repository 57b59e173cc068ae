import { type FilledForm, isOnlyTyped, Refusal } from "../daemon/link";
import { secondsPerDay } from "../format/days";
import { secondsOf } from "../format/lengths";
import { additionOf } from "./addition";
import { asShownNow, checkTimes, type Draft, guarded, shownRecord } from "./guards";
import {
  type Deed,
  type Entry,
  type Head,
  type Log,
  type Request,
  type ShownRecord,
  type Words,
  waitingIn,
} from "./kept";
import { clockDifference, momentAt, readGoal } from "./times";
import type { Model } from "./view/model";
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

/** In characters of JSON: the daemon's longest text, and the one that it replaces. */
const largestEntry = 140_000;
const mostInOutbox = 200;
const mostDone = 300;
const doneLifetime = 30 * secondsPerDay;
const addsRecord = /^(history|todo|entry|measurement)\.add$/;

/** Adds what a screen has asked for. `model` is what the screen showed. */
export function withAction(log: Log, model: Model, action: Request, stamp: Stamp, form?: FilledForm): Log {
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
  // The daemon looks for the record before it reads the words.
  if (words && recordIn({ request, words })) request.id = recordIn({ request, words });

  const record = shownRecord({ request, words }, model);
  const rewriting = record && asRewriting(log, record, { request, words });
  if (rewriting) return appending(log, rewriting, stamp.id);
  const draft = guarded({ request, words }, model);
  checkTimes(draft, model, secondsOf(at));
  return appending(log, { ...draft, at }, stamp.id, { record, form });
}

/** Drops the returned actions that the form was filled from. */
export function withoutSuperseded(log: Log, form: FilledForm | undefined): Log {
  const numbers = form?.value.supersedes ?? [];
  return numbers.reduce(withoutDeed, log);
}

/** A correction of words that the daemon has yet to read is those words typed anew, at the same time. */
function asRewriting(
  log: Log,
  record: ShownRecord,
  { request, words }: Draft,
): (Draft & { at: string }) | undefined {
  const typed = log.deeds.find(({ entry }) => entry.id === record.id)?.entry;
  const text = request.text ?? (words?.as === "measurement" ? words.text : undefined);
  if (!isOnlyTyped(record) || !typed?.words || typed.request.text || typeof text !== "string")
    return undefined;
  return {
    request: { action: typed.request.action, completed: record.completed || undefined },
    words: { ...typed.words, text },
    rewrites: typed.id,
    at: typed.at,
  };
}

/** For an edit that came back: adds the record as the edit would have left it. */
export function withRecordAdded(log: Log, number: number, stamp: Stamp): Log {
  const deed = returnedIn(log, number);
  if (!deed?.record) return log;
  return appending(
    withoutDeed(log, number),
    { ...additionOf(deed.record, deed.entry), at: deed.entry.at },
    stamp.id,
  );
}

/** Sends a returned action once more, now over whatever has changed elsewhere. */
export function withActionAgain(log: Log, model: Model, number: number, stamp: Stamp): Log {
  const deed = returnedIn(log, number);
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
  return appending(withoutDeed(log, number), draft, isAddition ? id : stamp.id, deed);
}

export function withoutDeed(log: Log, number: number): Log {
  const returned = returnedIn(log, number);
  return { ...log, deeds: log.deeds.filter((deed) => deed !== returned) };
}

function returnedIn({ deeds }: Log, number: number): Deed | undefined {
  return deeds.find(({ entry, stage }) => entry.number === number && stage === "returned");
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
  const acknowledgement = head.acknowledged[log.installation];
  const {
    upTo = 0,
    refused,
    permanentlyRefused = [],
    appliedAfterAll = [],
    restoredAway,
  } = acknowledgement ?? {};
  // This storage is a copy from before those numbers were used, so they mean other actions here.
  if (upTo > log.postedUpTo) return asNewInstallation(log, stamp.id);

  /** Words that the user has typed anew, or taken back, need not come back. */
  const isWithdrawn = ({ entry: { id, number } }: Deed): boolean =>
    log.deeds.some(({ entry }) => entry.rewrites === id || entry.undoes === number);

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
    return reason === undefined || isWithdrawn(deed)
      ? { ...deed, stage: "done" }
      : { ...deed, stage: "returned", reason, isRefusalPermanent: permanentlyRefused.includes(number) };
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

/** What the page had before it when an action was first made. It goes along when that is sent again. */
type Origin = Pick<Deed, "record" | "form">;

function appending(log: Log, draft: Draft & { at: string }, id: string, { record, form }: Origin = {}): Log {
  const number = log.lastNumber + 1;
  const request = addsRecord.test(draft.request.action) ? { ...draft.request, id } : draft.request;
  const deed: Deed = { entry: { ...draft, request, number, id }, stage: "waiting", record, form };
  return { ...log, lastNumber: number, deeds: [...log.deeds, deed] };
}

/** Redo sends the action again, with its first time. */
function withUndoneAction(log: Log, undoNumber: number, stamp: Stamp): Log {
  const numbered = (number: unknown): Deed | undefined =>
    log.deeds.find(({ entry }) => entry.number === number);
  const deed = numbered(numbered(undoNumber)?.entry.undoes);
  if (!deed) throw new Refusal({ message: "It can no longer be brought back from here." });
  return appending(log, deed.entry, stamp.id, deed);
}

/** A clock that is a little slow must not put an action before what its user has seen. */
function timeAfterAllSeen(log: Log, { head }: Model, now: number): number {
  const seen = [head.at, log.deeds.at(-1)?.entry.at ?? head.at].map(secondsOf);
  return Math.max(now, ...seen.filter((time) => time <= now + clockDifference));
}
