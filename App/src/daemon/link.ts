import type { Store } from "../state/store";
import type { Actions, Hint, Queries, Results } from "./schema";

export type Action = { [Name in keyof Actions]: { action: Name } & Actions[Name] }[keyof Actions];

/** Several actions as one change. A phone sends none. */
export interface Batch {
  batch: Action[];
}

export interface Reply {
  rev: number;
  changed?: boolean;
  remarks?: string[];
  result?: { remarks?: string[] } | null;
}

export interface LinkStatus {
  /** `closed` is for a server that has gone, and `locked` for one that does not let this page in. */
  phase: "connecting" | "connected" | "daemonAway" | "closed" | "locked";
  /** The time zone of the user's machine, if it is known. */
  zone?: string;
}

/** The form that an action is sent from. A phone opens it again if the action comes back. */
export interface FilledForm {
  /** The name of its draft. */
  draft: string;
  value: FormDraft;
  address: string;
}

export interface FormDraft {
  /** The numbers of the returned actions that the form was filled from. Sending it drops them. */
  supersedes?: number[];
}

/** All that the screens know of the way to the daemon. */
export interface Link {
  readonly status: Store<LinkStatus>;
  /** Calls `listener` when any answer may have changed, until the returned function is called. */
  onChange(listener: () => void): () => void;
  ask<Name extends keyof Queries>(name: Name, values: Queries[Name]): Promise<Results[Name]>;
  /** Resolves once the change is on disk. However often it has to be tried, it is made once. */
  send(action: Action | Batch, form?: FilledForm): Promise<Reply>;
  loadDrafts(): Promise<Record<string, unknown>>;
  /** A value of `undefined` removes the draft. */
  saveDraft(name: string, value: unknown): Promise<void>;
}

export interface RefusalDetails {
  code?: string;
  message: string;
  hints?: Hint[];
}

/** The daemon has said no, and nothing changed. */
export class Refusal extends Error {
  readonly code: string | undefined;

  constructor({ code, message, hints = [] }: RefusalDetails) {
    super([message, ...hints.flatMap(exampleIn)].join(" "));
    this.code = code;
  }
}

/** No answer came. */
export class Unreachable extends Error {
  constructor(message = "Vigil cannot be reached right now.") {
    super(message);
  }
}

/** Whether a phone has added the record, and the daemon has yet to read its words and to number it. */
export function isOnlyTyped({ number = 0 }: { number?: number }): boolean {
  return number < 0;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Has the daemon read typed words, and returns the action that they ask for. */
export async function parseAction(link: Link, words: Queries["parse"]): Promise<Action> {
  const parsed = await link.ask("parse", words);
  return parsed.action as Action;
}

/** Words a hint that shows what to type. The others name requests that the screens have buttons for. */
function exampleIn(hint: Hint): string[] {
  const request = hint.request as Partial<Queries["parse"]>;
  return request.as && request.text ? [`For example: “${request.text}”.`] : [];
}

/** The fields that have a value, such as those of a form that were not left alone. */
export function definedIn(fields: Record<string, string | undefined>): Record<string, string> {
  const given = Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined);
  return Object.fromEntries(given);
}
