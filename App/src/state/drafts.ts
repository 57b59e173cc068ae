import { useSyncExternalStore } from "react";
import { type Link, Unreachable } from "../daemon/link";
import { useSession } from "./session";
import { Store } from "./store";

interface Draft {
  name: string;
  value: unknown;
}

/** Typing is saved this long after it began, and at once when the page is left. */
const saveDelay = 300;
const handoverKey = "unsaved-drafts";

/** What is being typed, by the name of its form. It outlasts the page, and all open pages share it. */
export class Drafts {
  readonly all = new Store<Record<string, unknown>>({});
  readonly isLoaded = new Store(false);
  private readonly link: Link;
  private readonly report: (error: unknown) => void;
  private readonly unsaved = new Set<string>();
  private readonly otherPages = new BroadcastChannel("drafts");
  private timer: number | undefined;
  private saving: Promise<unknown> = Promise.resolve();

  constructor(link: Link, report: (error: unknown) => void) {
    this.link = link;
    this.report = report;
  }

  /** Keeps the drafts in step with the other pages, and with the coming and going of this one. */
  follow(): void {
    this.takeOver();
    void this.load();
    // What could not be saved is tried again at each sign of the server.
    this.link.status.subscribe(() => this.save());
    this.link.onChange(() => this.save());
    this.otherPages.onmessage = ({ data }: MessageEvent<Draft>) => {
      this.show(data);
      // The page that it was typed in saves it.
      this.unsaved.delete(data.name);
    };
    addEventListener("blur", () => this.save());
    addEventListener("pagehide", () => this.handOver());
    addEventListener("beforeunload", (event) => {
      // By the time of `pagehide`, Firefox and WebKit have cut the link.
      void this.sendUnsaved();
      const wouldLoseText = this.unsaved.size > 0 && this.link.status.value.phase === "closed";
      if (wouldLoseText) event.preventDefault();
    });
  }

  set(name: string, value: unknown): void {
    this.show({ name, value });
    this.otherPages.postMessage({ name, value });
    this.unsaved.add(name);
    // A text that has been sent must not come back after a crash.
    if (value === undefined) void this.save();
    else this.timer ??= setTimeout(() => this.save(), saveDelay);
  }

  /** Only some browsers finish a request in time for a reload, so the next page is handed the rest too. */
  private handOver(): void {
    const drafts = [...this.unsaved].map((name) => ({ name, value: this.all.value[name] }));
    sessionStorage.setItem(handoverKey, JSON.stringify(drafts));
  }

  private takeOver(): void {
    const drafts: Draft[] = JSON.parse(sessionStorage.getItem(handoverKey) ?? "[]");
    sessionStorage.removeItem(handoverKey);
    for (const { name, value } of drafts) this.set(name, value);
  }

  private show({ name, value }: Draft): void {
    this.all.set({ ...this.all.value, [name]: value });
  }

  /** What this page has heard of meanwhile is newer than what was stored. */
  private async load(): Promise<void> {
    try {
      const stored = await this.link.loadDrafts();
      this.all.set({ ...stored, ...this.all.value });
    } catch (error) {
      this.reportUnlessAway(error);
    }
    this.isLoaded.set(true);
  }

  /** One save follows another, so that an older text never arrives last. */
  private save(): Promise<unknown> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.saving = this.saving.then(() => this.sendUnsaved());
    return this.saving;
  }

  private sendUnsaved(): Promise<unknown> {
    const saves = [...this.unsaved].map(async (name) => {
      const value = this.all.value[name];
      try {
        await this.link.saveDraft(name, value);
        if (value === this.all.value[name]) this.unsaved.delete(name);
      } catch (error) {
        this.reportUnlessAway(error);
      }
    });
    return Promise.all(saves);
  }

  /** The page has a banner for that, and tries again when it goes. */
  private reportUnlessAway(error: unknown): void {
    if (!(error instanceof Unreachable)) this.report(error);
  }
}

/** Like `useState`, for a draft. Setting `undefined` discards it. */
export function useDraft<Value>(name: string): [Value | undefined, (value: Value | undefined) => void] {
  const { drafts } = useSession();
  const value = useSyncExternalStore(drafts.all.subscribe, () => drafts.all.value[name]);
  return [value as Value | undefined, (next) => drafts.set(name, next)];
}
