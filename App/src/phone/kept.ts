import type { FilledForm } from "../daemon/link";
import type {
  Fast,
  Entry as JournalEntry,
  Outbox,
  Reading,
  Todo,
  ViewHead,
  ViewTables,
} from "../daemon/schema";
import type { Keys } from "./relay/letters";
import type { Trouble } from "./relay/ntfy";

// All that a phone stores. Times are seconds since 1970.

export interface Pairing extends Keys {
  /** The ntfy server's address. */
  relay: string;
  /** The page that an alert opens. */
  page: string;
}

/** An action as the daemon gets it. */
export type Entry = Omit<Outbox["entries"][number], "request" | "words"> & {
  request: Request;
  words?: Words;
};

/** An action's name and arguments. */
export type Request = { action: string } & Record<string, unknown>;

/** Typed words, which only the daemon can read. */
export interface Words {
  as: string;
  text?: string;
  fields?: Record<string, unknown>;
  id?: unknown;
}

/** An action, and what has become of it. */
export interface Deed {
  entry: Entry;
  /** One that is `done` is kept for a while, in case a restored backup takes it away again. */
  stage: "waiting" | "done" | "returned";
  /** Why it was returned. */
  reason?: string;
  /** Whether it would be refused again as it is. */
  isRefusalPermanent?: boolean;
  /** The record that it changes or removes, as the page showed it. */
  record?: ShownRecord;
  form?: FilledForm;
}

export type ShownRecord = Partial<Todo & JournalEntry & Reading & Fast>;

export type TableName = keyof ViewTables;
export type Rows = Record<string, unknown>;

/** The letter that the daemon posts after each change. */
export interface Head extends ViewHead {
  sequence: number;
  at: string;
  /** A table that is left out stays as the page has it. */
  tables: Partial<Record<TableName, { letter: string; digest: string; changes: Rows }>>;
}

/** A table as it was posted, and the rows that have changed since. */
export interface Table {
  digest: string;
  rows: Rows;
  changes: Rows;
}

export interface View {
  head: Head;
  tables: Partial<Record<TableName, Table>>;
  /** The last action whose result every table is known to show. */
  tablesUpTo: number;
  /** Whether some tables are older than the head. */
  isPartial: boolean;
}

/** How often the same thing has been sent, and when last. */
export interface Attempt {
  what: string;
  count: number;
  at: number;
}

/** How the work with the relay stands. */
export interface Contact {
  trouble?: Trouble;
  /** The relay has asked for a pause until then. After `quota`, polls go on. */
  pausedUntil?: number;
  /** When an outbox was last posted. */
  postedAt?: number;
  /** The last action that the relay is known to have. */
  deliveredUpTo?: number;
  /** The last action for which a round has come to its end. */
  settledUpTo?: number;
  /** By how many seconds this clock was ahead of the relay's at the last post. */
  clockError?: number;
  /** The head for which the daemon was last asked to post its tables again. */
  askedForTables?: number;
  /** The goal for which the relay is known to have an alert. */
  alertAt?: number;
  attempts?: Partial<Record<"outbox" | "alerts", Attempt>>;
}

export interface Log {
  /** This browser's id, within which its actions are counted. */
  installation: string;
  lastNumber: number;
  /** Of the last outbox. */
  serial: number;
  /** The last action that any outbox has had. */
  postedUpTo: number;
  /** Oldest first. */
  deeds: Deed[];
}

export interface Kept {
  pairing?: Pairing;
  /** The mailboxes of the pairings that have ended, whose links are of no use any more. */
  formerMailboxes: string[];
  log: Log;
  view?: View;
  contact: Contact;
}

/** Where that is stored. */
export interface Vault {
  read(): Promise<Kept>;
  /** Writes the members that `change` returns. No other page reads or writes in between. */
  update(change: (kept: Kept) => Partial<Kept>): Promise<Kept>;
}

export function newKept(installation: string): Kept {
  const log = { installation, lastNumber: 0, serial: 0, postedUpTo: 0, deeds: [] };
  return { formerMailboxes: [], log, contact: {} };
}

export function waitingIn(log: Log): Entry[] {
  return log.deeds.filter(({ stage }) => stage === "waiting").map(({ entry }) => entry);
}

/** Ends the pairing, and erases all but what has yet to reach a daemon. */
export function unpaired({ pairing, formerMailboxes, log }: Kept): Partial<Kept> {
  return {
    pairing: undefined,
    formerMailboxes: pairing ? [...formerMailboxes, pairing.topics.mail] : formerMailboxes,
    log: { ...log, deeds: log.deeds.filter(({ stage }) => stage !== "done") },
    view: undefined,
    contact: {},
  };
}
