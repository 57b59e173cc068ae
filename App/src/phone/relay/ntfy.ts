/** One line of a poll. */
interface NtfyEvent {
  event: string;
  /** When it is delivered. */
  time: number;
  topic: string;
  sequence_id?: string;
  message?: string;
  click?: string;
}

/** The messages in each slot of one topic since it was last emptied, oldest first. */
export type Slots = Map<string, NtfyEvent[]>;

export interface Post {
  topic: string;
  slot: string;
  message: string;
  /** In seconds. A length, unlike a time, is right whatever this phone's clock says. */
  delay: number;
  /** Further members of ntfy's JSON, such as the title. */
  looks?: object;
}

/** Why the relay did not do what was asked. */
export type Trouble = "unreachable" | "tooFast" | "quota" | "forbidden";

export class RelayError extends Error {
  readonly trouble: Trouble;

  constructor(trouble: Trouble) {
    super(`The relay failed: ${trouble}`);
    this.trouble = trouble;
  }
}

export type Fetch = (url: string, options: RequestInit) => Promise<Response>;

/** The furthest ahead that a server takes a message. */
export const longestDelay = 3 * 86_400;

const timeout = 30_000;
/** All that Vigil keeps in a topic is a fraction of this. */
const largestReply = 8_000_000;
const tooManyRequests = 429;
const dailyQuota = 42908;
const refusedLogins = [401, 403];

/** The requests that the page makes of an ntfy server. */
export class Ntfy {
  private readonly url: string;
  private readonly fetch: Fetch;

  constructor(url: string, fetch: Fetch) {
    this.url = url;
    this.fetch = fetch;
  }

  /** The server reads the topics in this order. */
  async poll(...topics: string[]): Promise<(topic: string) => Slots> {
    const lines = (await this.request(`${topics.join(",")}/json?poll=1&sched=1`, {})).split("\n");
    const events = lines.filter(Boolean).map(parseEvent);
    return (topic) => slotsOf(events.filter((event) => event.topic === topic));
  }

  /** Returns the server's time. It has no header of its own, since that would cost a preflight request. */
  async post({ topic, slot, message, delay, looks }: Post): Promise<number> {
    const body = JSON.stringify({ ...looks, topic, sequence_id: slot, message, delay: `${delay}s` });
    return parseEvent(await this.request("", { method: "POST", body })).time - delay;
  }

  async withdraw(topic: string, slot: string): Promise<void> {
    parseEvent(await this.request(`${topic}/${slot}`, { method: "DELETE" }));
  }

  private async request(path: string, options: RequestInit): Promise<string> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), timeout);
    try {
      const response = await this.fetch(`${this.url}/${path}`, {
        ...options,
        signal: controller.signal,
        cache: "no-store",
        credentials: "omit",
        referrerPolicy: "no-referrer",
      });
      const text = await readBody(response);
      if (!response.ok) throw new RelayError(troubleOf(response.status, text));
      return text;
    } catch (error) {
      throw error instanceof RelayError ? error : new RelayError("unreachable");
    } finally {
      clearTimeout(timer);
    }
  }
}

/** What a slot's latest message says. */
export function textIn(slots: Slots): (slot: string) => string | undefined {
  return (slot) => slots.get(slot)?.at(-1)?.message;
}

function slotsOf(events: NtfyEvent[]): Slots {
  const slots: Slots = new Map();
  for (const event of events) {
    const slot = event.sequence_id ?? "";
    if (event.event === "message_delete") slots.delete(slot);
    if (event.event === "message") slots.set(slot, [...(slots.get(slot) ?? []).slice(-1), event]);
  }
  return slots;
}

/** A hotel's network answers every request with its own page. */
function parseEvent(line: string): NtfyEvent {
  try {
    const event: NtfyEvent = JSON.parse(line);
    if (typeof event.event === "string") return event;
  } catch {
    // That is no event either.
  }
  throw new RelayError("unreachable");
}

function troubleOf(status: number, body: string): Trouble {
  if (status === tooManyRequests) return body.includes(String(dailyQuota)) ? "quota" : "tooFast";
  return refusedLogins.includes(status) ? "forbidden" : "unreachable";
}

async function readBody(response: Response): Promise<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    text += chunk.value;
    if (text.length <= largestReply) continue;
    await reader?.cancel();
    throw new RelayError("unreachable");
  }
  return text;
}
