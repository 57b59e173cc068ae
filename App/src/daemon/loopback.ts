import { Store } from "../state/store";
import {
  type Action,
  type Batch,
  type Link,
  type LinkStatus,
  Refusal,
  type RefusalDetails,
  type Reply,
  Unreachable,
} from "./link";
import { type Queries, queriesWithZone, type Results } from "./schema";
import { obtainSecret } from "./secret";
import { pause, serverSentEvents, untilAborted, whileVisibilityIs } from "./streams";

interface ServerEvent {
  server: string;
  isDaemonAway: boolean;
  zone: string;
}

/** Together they outlast a restart of the daemon. */
const retryPauses = [100, 200, 400, 800, 1500, 2000];
const reconnectPause = 1000;
const hiddenReconnectPause = 30_000;
const unauthorized = 401;
const unavailable = 503;
/** A browser finishes a request after its page has gone only if it is small. */
const largestKeptAlive = 16_000;

/** The link to `vigil-app` on this machine. */
export class LoopbackLink implements Link {
  readonly status = new Store<LinkStatus>({ phase: "connecting" });
  private readonly changes = new Store(0);
  private readonly secret = obtainSecret();
  /** The id of the server that let this page in. */
  private server: string | undefined;
  /** Whether a stream is open on which that server has named itself. */
  private isListening = false;

  /** Follows the daemon's changes, for as long as the page is open. */
  async run(): Promise<void> {
    // A setting that was changed in a terminal is no change to the store.
    addEventListener("focus", () => this.announceChange());
    for (;;) {
      await whileVisibilityIs("visible", (signal) => this.follow(signal));
      await whileVisibilityIs("hidden", (signal) => this.keepServerAlive(signal));
    }
  }

  onChange(listener: () => void): () => void {
    return this.changes.subscribe(listener);
  }

  async ask<Name extends keyof Queries>(name: Name, values: Queries[Name]): Promise<Results[Name]> {
    const zone = queriesWithZone.includes(name) ? this.status.value.zone : undefined;
    const reply = await this.callPatiently<{ value: Results[Name] }>("request", {
      query: name,
      zone,
      ...values,
    });
    return reply.value;
  }

  send(action: Action | Batch): Promise<Reply> {
    return this.callPatiently("request", { ...action, once: crypto.randomUUID() });
  }

  loadDrafts(): Promise<Record<string, unknown>> {
    return this.callPatiently("drafts");
  }

  saveDraft(name: string, value: unknown): Promise<void> {
    return this.call("drafts", { name, value });
  }

  private async callPatiently<Answer>(path: string, message?: object): Promise<Answer> {
    for (const milliseconds of retryPauses) {
      try {
        return await this.call(path, message);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
      }
      await pause(milliseconds);
    }
    return this.call(path, message);
  }

  /** Once the page has been without a stream, its server may have gone, and anyone may have the port. */
  private async call<Answer>(path: string, message?: object): Promise<Answer> {
    const isJustLoaded = this.status.value.phase === "connecting";
    if (!isJustLoaded && !this.isListening) throw new Unreachable();

    const body = message && JSON.stringify(message);
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: await this.headers(),
      body,
      keepalive: path === "drafts" && body !== undefined && body.length < largestKeptAlive,
    }).catch(() => undefined);
    if (!response || [unauthorized, unavailable].includes(response.status)) throw new Unreachable();

    const answer: { ok?: boolean; error: RefusalDetails } | null = await response.json();
    if (answer?.ok === false) throw new Refusal(answer.error);
    return answer as Answer;
  }

  private async follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.listen(signal, () => this.announceChange());
      await pause(reconnectPause, signal);
    }
  }

  /** A browser allows six connections to a server, so one hidden page holds a stream for them all. */
  private async keepServerAlive(signal: AbortSignal): Promise<void> {
    let holding: Promise<void> | undefined;
    const request = navigator.locks.request("keep-server-alive", { signal }, () => {
      holding = this.holdStream(signal);
      return holding;
    });
    try {
      // Chromium never settles a request that is aborted just after it was made.
      await Promise.race([request, untilAborted(signal)]);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    await holding;
  }

  private async holdStream(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.listen(signal, () => {});
      await pause(hiddenReconnectPause, signal);
    }
  }

  /** Reads one stream to its end, and keeps the status up to date. */
  private async listen(signal: AbortSignal, onChange: () => void): Promise<void> {
    try {
      const response = await fetch("api/events", { headers: await this.headers(), signal });
      if (response.status === unauthorized && this.server === undefined) return this.setPhase("locked");
      for await (const event of serverSentEvents<ServerEvent>(response)) {
        this.server ??= event.server;
        if (event.server !== this.server) break;
        this.isListening = true;
        this.setPhase(event.isDaemonAway ? "daemonAway" : "connected", event.zone);
        if (!event.isDaemonAway) onChange();
      }
    } catch {
      // A stream that breaks is as one that ends.
    }
    this.isListening = false;
    if (!signal.aborted) this.setPhase("closed");
  }

  private announceChange(): void {
    this.changes.set(this.changes.value + 1);
  }

  private setPhase(phase: LinkStatus["phase"], zone = this.status.value.zone): void {
    const old = this.status.value;
    if (phase !== old.phase || zone !== old.zone) this.status.set({ phase, zone });
  }

  private async headers(): Promise<HeadersInit> {
    return { Authorization: `Bearer ${await this.secret}` };
  }
}
