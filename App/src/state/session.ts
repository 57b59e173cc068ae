import { type Context, createContext, useContext } from "react";
import type { Link } from "../daemon/link";
import type { Wording } from "../format/wording";
import type { Changes } from "./changes";
import type { Drafts } from "./drafts";

/** What every screen works with. */
export interface Session {
  link: Link;
  changes: Changes;
  drafts: Drafts;
  /** A phone has no other timers than the fast, no log and no part in sync. */
  isPhone: boolean;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const WordingContext = createContext<Wording | undefined>(undefined);

export function useSession(): Session {
  return useProvided(SessionContext);
}

export function useWording(): Wording {
  return useProvided(WordingContext);
}

function useProvided<Value>(context: Context<Value | undefined>): Value {
  const value = useContext(context);
  if (value === undefined) throw new Error("A component was drawn outside the app.");
  return value;
}
