import { hour, minute } from "../format/lengths";
import { type Contact, type Head, type Kept, unpaired } from "./kept";
import { acknowledged } from "./outbox";
import { RelayError, type Trouble } from "./relay/ntfy";
import { type Outside, Round } from "./round";
import { lacksTables, viewWith } from "./view/tables";

/** A head may be the daemon's last word. */
type AnyHead = Head | (Pick<Head, "sequence"> & { isUnpaired: true });

/** How long a 429 is obeyed. The relay does not say when its quota is renewed. */
const pauses: Partial<Record<Trouble, number>> = { tooFast: minute / 2, quota: 30 * minute };
const searchPause = minute;

/** Carries the outbox to the relay, and the view from it. It can be cut off anywhere. */
export class Courier {
  private readonly outside: Outside;
  /** When the tables were last looked for, and for which head, so that not each round fetches them. */
  private lastSearch = { sequence: 0, at: 0 };

  constructor(outside: Outside) {
    this.outside = outside;
  }

  /** Only one may run at a time. What goes wrong with the relay is noted in `contact`. */
  async round(): Promise<void> {
    const { pairing, contact } = await this.outside.vault.read();
    if (!pairing || (this.isPaused(contact) && contact.trouble !== "quota")) return;
    const round = new Round(this.outside, pairing);
    try {
      await this.exchange(round);
    } catch (error) {
      if (!(error instanceof RelayError)) throw error;
      const pause = pauses[error.trouble];
      if (pause) await round.note({ trouble: error.trouble, pausedUntil: this.outside.now() + pause });
      else if (!this.isPaused(contact)) await round.note({ trouble: error.trouble });
    }
  }

  /** The order matters. The daemon posts its head before it changes an alert, and a page its outbox. */
  private async exchange(round: Round): Promise<void> {
    const { alerts, mail } = await round.look();
    const head = await round.openLetter<AnyHead>(mail, "head", "daemon");
    const kept = head ? await this.takeHead(round, head) : await this.outside.vault.read();
    if (!round.isFor(kept) || this.isPaused(kept.contact)) return;
    await round.renewOutbox(kept, mail);
    await round.setAlerts(kept, alerts, mail);
    await round.note({ trouble: undefined, pausedUntil: undefined, settledUpTo: kept.log.lastNumber });
  }

  private async takeHead(round: Round, head: AnyHead): Promise<Kept> {
    const kept = await this.outside.vault.read();
    const known = kept.view?.head.sequence ?? 0;
    if (head.sequence < known) return kept;
    if ("isUnpaired" in head) return round.update(unpaired);

    const stamp = { now: this.outside.now(), id: this.outside.newID() };
    const hasJustSearched =
      this.lastSearch.sequence === head.sequence && Math.abs(stamp.now - this.lastSearch.at) < searchPause;
    const mayFindTables = lacksTables(head, kept.view) && !hasJustSearched;
    if (head.sequence === known && !mayFindTables) return kept;
    if (mayFindTables) this.lastSearch = { sequence: head.sequence, at: stamp.now };
    const fetched = mayFindTables ? await round.fetchTables(head, kept.view).catch(withoutTables) : {};
    return round.update(({ view, log }) => ({
      view: viewWith(head, fetched, view, head.acknowledged[log.installation]?.upTo ?? 0),
      log: acknowledged(log, head, head.purges !== (view?.head.purges ?? head.purges), stamp),
    }));
  }

  /** A pause that lies far ahead was noted under a wrong clock. */
  private isPaused({ pausedUntil = 0 }: Contact): boolean {
    const left = pausedUntil - this.outside.now();
    return left > 0 && left <= hour;
  }
}

/** Tables that are too much for a weak network must not hold up the outbox and the alert. */
function withoutTables(error: unknown): Record<string, never> {
  if (error instanceof RelayError && error.trouble === "unreachable") return {};
  throw error;
}
