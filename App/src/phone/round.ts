import type { Outbox } from "../daemon/schema";
import { secondsPerDay } from "../format/days";
import { hour, instantAt, secondsOf } from "../format/lengths";
import { type AlertStep, alertSteps, goalAlertIn, goalSlot, postOf } from "./alerts";
import {
  type Contact,
  type Entry,
  type Head,
  type Kept,
  type Log,
  type Pairing,
  type Rows,
  type TableName,
  type Vault,
  type View,
  waitingIn,
} from "./kept";
import { sendableIn } from "./outbox";
import { open, seal, type Writer } from "./relay/letters";
import { type Fetch, longestDelay, Ntfy, type Slots, textIn } from "./relay/ntfy";
import { predict } from "./view/prediction";
import { concernsFasts } from "./view/predictionOfFasts";
import { lacksTables, tablesIn } from "./view/tables";

/** All that a courier touches. The page, its service worker and the simulation each give their own. */
export interface Outside {
  vault: Vault;
  fetch: Fetch;
  /** In seconds. */
  now: () => number;
  newID: () => string;
}

const outboxPrefix = "outbox-";
/** An outbox lasts three days and a half on the relay, and is posted again after this long. */
const outboxLifetime = secondsPerDay;
/** Sending the same thing again waits this long at the second time, and twice as long at each next. */
const firstRepeatPause = 10;

/** The requests of one round, for one pairing. */
export class Round {
  private readonly outside: Outside;
  private readonly pairing: Pairing;
  private readonly relay: Ntfy;

  constructor(outside: Outside, pairing: Pairing) {
    this.outside = outside;
    this.pairing = pairing;
    this.relay = new Ntfy(pairing.relay, outside.fetch);
  }

  /** The user may have paired anew meanwhile. */
  isFor({ pairing }: Kept): boolean {
    return pairing?.topics.mail === this.pairing.topics.mail;
  }

  update(change: (kept: Kept) => Partial<Kept>): Promise<Kept> {
    return this.outside.vault.update((kept) => (this.isFor(kept) ? change(kept) : {}));
  }

  /** It writes nothing if all is as it was. */
  note(news: Contact): Promise<Kept> {
    return this.update(({ contact }) => {
      const isNews = Object.entries(news).some(([name, value]) => contact[name as keyof Contact] !== value);
      return isNews ? { contact: { ...contact, ...news } } : {};
    });
  }

  async look(): Promise<Record<"alerts" | "mail", Slots>> {
    const { alerts, mail } = this.pairing.topics;
    const slotsIn = await this.relay.poll(alerts, mail);
    await this.note({ alertAt: goalAlertIn(slotsIn(alerts)) });
    return { alerts: slotsIn(alerts), mail: slotsIn(mail) };
  }

  openLetter<Contents>(slots: Slots, name: string, writer: Writer): Promise<Contents | undefined> {
    return open<Contents>(this.pairing.cipher, name, writer, textIn(slots));
  }

  /** The rows of the tables that the head names and the view lacks, as far as the relay has them. */
  async fetchTables(head: Head, view: View | undefined): Promise<Partial<Record<TableName, Rows>>> {
    const topic = this.pairing.topics.tables;
    const slots = (await this.relay.poll(topic))(topic);
    const fetched: Partial<Record<TableName, Rows>> = {};
    for (const [name, { letter, digest }] of tablesIn(head)) {
      if (view?.tables[name]?.digest === digest) continue;
      const table = await this.openLetter<{ digest: string; rows: Rows }>(slots, letter, "daemon");
      if (table?.digest === digest) fetched[name] = table.rows;
    }
    return fetched;
  }

  /** Posts the whole outbox if the relay's is gone, old or short of an action. */
  async renewOutbox({ log, view, contact }: Kept, mail: Slots): Promise<void> {
    const found = await this.openLetter<Outbox>(mail, outboxPrefix + log.installation, "page");
    const posted = found?.serial === log.serial ? found : undefined;
    const deliveredUpTo = posted?.entries.at(-1)?.number ?? 0;
    await this.note({ deliveredUpTo });

    const lastNumber = sendableIn(log).at(-1)?.number ?? 0;
    const isOld = Math.abs(this.outside.now() - (contact.postedAt ?? 0)) > outboxLifetime;
    const lackingFor = view && lacksTables(view.head, view) ? view.head.sequence : undefined;
    const mustAsk = lackingFor !== undefined && (contact.askedForTables !== lackingFor || !posted);
    // An empty one tells the daemon that this phone is in use.
    const isDue = lastNumber > deliveredUpTo || mustAsk || (isOld && (lastNumber > 0 || !posted));
    if (isDue)
      await this.sparingly("outbox", `${lastNumber} ${mustAsk}`, () => this.postOutbox(log, lackingFor));
  }

  /** `lackingFor` is the head whose tables the page asks for. */
  private async postOutbox(log: Log, lackingFor: number | undefined): Promise<void> {
    const now = this.outside.now();
    const entries = sendableIn(log);
    const lastNumber = entries.at(-1)?.number ?? 0;
    // The clock keeps it rising even if this storage is put back from a backup.
    const counters = {
      serial: Math.max(log.serial + 1, now),
      postedUpTo: Math.max(log.postedUpTo, lastNumber),
    };
    await this.update((kept) => ({ log: { ...kept.log, ...counters } }));

    const outbox: Outbox = {
      installation: log.installation,
      serial: counters.serial,
      at: instantAt(now),
      acknowledged: (entries[0]?.number ?? log.lastNumber + 1) - 1,
      lacksTables: lackingFor !== undefined,
      hasMore: entries.length < waitingIn(log).length,
      entries,
    };
    let clockError = 0;
    for (const [slot, message] of await seal(this.pairing.cipher, outboxPrefix + log.installation, outbox)) {
      const relayTime = await this.relay.post({
        topic: this.pairing.topics.mail,
        slot,
        message,
        delay: longestDelay,
      });
      clockError = this.outside.now() - relayTime;
    }
    await this.note({ postedAt: now, deliveredUpTo: lastNumber, askedForTables: lackingFor, clockError });
  }

  async setAlerts({ log, view }: Kept, alerts: Slots, mail: Slots): Promise<void> {
    if (!view || (await this.hasOthersActions(log, view.head, mail))) return;
    const steps = alertSteps(predict(view, log), alerts, this.outside.now());
    if (steps.length === 0) return;
    await this.sparingly("alerts", JSON.stringify([log.lastNumber, steps]), async () => {
      for (const step of steps) await this.take(step);
    });
  }

  private async take({ slot, at }: AlertStep): Promise<void> {
    if (at === undefined) await this.relay.withdraw(this.pairing.topics.alerts, slot);
    else await this.relay.post(postOf(slot, at, this.pairing, this.outside.now()));
    if (slot === goalSlot) await this.note({ alertAt: at });
  }

  /** Whether another browser with the same link may know better, by actions that the daemon lacks. */
  private async hasOthersActions(log: Log, head: Head, mail: Slots): Promise<boolean> {
    const unheard: Entry[] = [];
    const firstPieces = [...mail.keys()].filter(
      (slot) => slot.startsWith(outboxPrefix) && slot.endsWith("-0"),
    );
    for (const slot of firstPieces) {
      const outbox = await this.openLetter<Outbox>(mail, slot.slice(0, -"-0".length), "page");
      if (!outbox || outbox.installation === log.installation) continue;
      const upTo = head.acknowledged[outbox.installation]?.upTo ?? 0;
      unheard.push(...(outbox.entries as Entry[]).filter(({ number }) => number > upTo));
    }
    return unheard.length > 0 && lastChangeToFasts(unheard) >= lastChangeToFasts(waitingIn(log));
  }

  /** Runs `send` unless the same was sent too lately. A relay that loses all must not use up the quota. */
  private async sparingly(kind: "outbox" | "alerts", what: string, send: () => Promise<void>): Promise<void> {
    const now = this.outside.now();
    const { attempts } = (await this.outside.vault.read()).contact;
    const last = attempts?.[kind];
    const elapsed = Math.abs(now - (last?.at ?? 0));
    const count = last?.what === what && elapsed < 2 * hour ? last.count : 0;
    if (count >= 2 && elapsed < Math.min(firstRepeatPause * 2 ** (count - 2), hour)) return;
    try {
      await send();
    } finally {
      // A post whose reply was lost has used the quota too.
      await this.note({ attempts: { ...attempts, [kind]: { what, count: count + 1, at: now } } });
    }
  }
}

/** Zero if there is none. An undo may be one. */
function lastChangeToFasts(entries: Entry[]): number {
  const last = entries.filter((entry) => concernsFasts(entry) || entry.undoes !== undefined).at(-1);
  return last ? secondsOf(last.at) : 0;
}
