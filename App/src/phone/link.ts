import {
  type Action,
  type Batch,
  type FilledForm,
  type Link,
  type LinkStatus,
  messageOf,
  Refusal,
  type Reply,
  Unreachable,
} from "../daemon/link";
import type { Queries, Results } from "../daemon/schema";
import { pause, untilAborted, whileVisibilityIs } from "../daemon/streams";
import { Store } from "../state/store";
import { Database } from "./database";
import { BrowserCourier, gatheringPause, syncTag } from "./inBrowser";
import type { Kept, Log, Pairing, Request } from "./kept";
import {
  type Stamp,
  withAction,
  withActionAgain,
  withoutDeed,
  withoutSuperseded,
  withRecordAdded,
} from "./outbox";
import { paired } from "./pairing";
import { currentSecond } from "./times";
import { answer } from "./view/answers";
import type { Model } from "./view/model";
import { predict } from "./view/prediction";

/** With the eight seconds for which the daemon gathers, a change shows within half a minute. */
const pollPause = 15_000;

/** The link to a daemon that may be off: it answers from the phone's own view, and queues each action. */
export class RelayLink implements Link {
  readonly status = new Store<LinkStatus>({
    phase: "connected",
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  /** It is there once the database has been read. */
  readonly kept = new Store<Kept | undefined>(undefined);
  /** What has gone wrong on the phone itself, such as with its storage. */
  readonly failure = new Store<string | undefined>(undefined);
  private readonly model = new Store<Model | undefined>(undefined);
  private readonly database = new Database();
  private readonly courier = new BrowserCourier(this.database, (kept) => this.show(kept));
  private gathering: number | undefined;
  /** Stands for the view and the actions that the model was made from. */
  private shown = "";

  /** Reads the database, and then polls while the page is in view. */
  async run(): Promise<void> {
    await this.reportingFailure(this.courier.follow());
    addEventListener("online", () => this.exchange());
    for (;;) {
      await whileVisibilityIs("visible", async (signal) => {
        while (!signal.aborted) {
          await this.exchange();
          await pause(pollPause, signal);
        }
      });
      // A phone that is put away freezes the page within seconds.
      if (this.gathering !== undefined) void this.exchange();
      await whileVisibilityIs("hidden", untilAborted);
    }
  }

  onChange(listener: () => void): () => void {
    return this.model.subscribe(listener);
  }

  async ask<Name extends keyof Queries>(name: Name, values: Queries[Name]): Promise<Results[Name]> {
    if (!this.model.value) throw new Unreachable();
    return answer(this.model.value, name, values, currentSecond());
  }

  /** Its `rev` is the action's number, by which `undo` names it. */
  async send(action: Action | Batch, form?: FilledForm): Promise<Reply> {
    if ("batch" in action) throw new Refusal({ message: "That can only be done on the computer." });
    const log = await this.changeLog((old, model, stamp) =>
      withoutSuperseded(withAction(old, model, action as Request, stamp, form), form),
    );
    return { rev: log.lastNumber };
  }

  async sendAgain(number: number): Promise<void> {
    await this.changeLog((log, model, stamp) => withActionAgain(log, model, number, stamp));
  }

  async addAsNew(number: number): Promise<void> {
    await this.changeLog((log, _, stamp) => withRecordAdded(log, number, stamp));
  }

  async discard(number: number): Promise<void> {
    await this.courier.vault.update(({ log }) => ({ log: withoutDeed(log, number) }));
  }

  async pair(pairing: Pairing): Promise<void> {
    await this.courier.vault.update((kept) => paired(kept, pairing));
    void this.exchange();
    // Without this, a browser that is short of space may erase the outbox.
    void navigator.storage?.persist?.();
  }

  loadDrafts(): Promise<Record<string, unknown>> {
    return this.database.drafts();
  }

  saveDraft(name: string, value: unknown): Promise<void> {
    return this.database.saveDraft(name, value);
  }

  /** Talks to the relay now. */
  exchange(): Promise<void> {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    return this.reportingFailure(this.courier.round());
  }

  /** The change is on the disk before any screen shows it. */
  private async changeLog(change: (log: Log, model: Model, stamp: Stamp) => Log): Promise<Log> {
    const stamp = { now: currentSecond(), id: crypto.randomUUID() };
    const kept = await this.courier.vault.update(({ view, log }) => {
      if (!view) throw new Unreachable("This phone is not paired.");
      return { log: change(log, predict(view, log), stamp) };
    });
    clearTimeout(this.gathering);
    this.gathering = setTimeout(() => this.exchange(), gatheringPause);
    void this.haveWorkerSend();
    return kept.log;
  }

  /** On Android, the service worker posts as soon as there is a network, also with the page closed. */
  private async haveWorkerSend(): Promise<void> {
    const registration = await navigator.serviceWorker?.getRegistration();
    // A user may have forbidden that. The page then posts when it is next open.
    await registration?.sync?.register(syncTag).catch(() => {});
  }

  private show(kept: Kept): void {
    const { view, log } = kept;
    const stages = log.deeds.map(({ entry, stage }) => entry.number + stage);
    const shown = JSON.stringify([view?.head.sequence, view?.isPartial, stages]);
    if (shown !== this.shown) this.model.set(view && predict(view, log));
    this.shown = shown;
    this.kept.set(kept);
  }

  private async reportingFailure(work: Promise<void>): Promise<void> {
    try {
      await work;
      this.failure.set(undefined);
    } catch (error) {
      this.failure.set(messageOf(error));
    }
  }
}
