import { useMemo, useSyncExternalStore } from "react";
import { definedIn } from "../daemon/link";

// The address says what is shown, as in #/history?range=year&sheet=fast&id=7. So a reload and the
// back button keep the place. It never holds the user's text, since the browser remembers addresses.

export type ScreenName = "today" | "history" | "weight" | "todos" | "journal" | "conflicts";

export type SheetName =
  | "changes"
  | "start"
  | "end"
  | "goal"
  | "timer"
  | "stopwatch"
  | "run"
  | "search"
  | "fast"
  | "new-fast"
  | "plan"
  | "reading"
  | "measure"
  | "todo"
  | "entry";

export interface Route {
  screen: string;
  options: Record<string, string | undefined>;
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => read(hash), [hash]);
}

export function addressOf(screen: string, options: Route["options"] = {}): string {
  const query = new URLSearchParams(definedIn(options)).toString();
  return `#/${screen}${query && "?"}${query}`;
}

export function goTo(screen: ScreenName, options?: Route["options"]): void {
  location.hash = addressOf(screen, options);
}

/** Changes how the screen is shown. That is no step for the back button. */
export function setOptions(changes: Route["options"]): void {
  history.replaceState(null, "", addressWith(changes));
  announce();
}

export function openSheet(sheet: SheetName | "outbox", id?: string): void {
  history.pushState({ isSheet: true }, "", addressWith({ sheet, id }));
  announce();
}

export function closeSheet(): void {
  const wasOpenedHere = history.state?.isSheet === true;
  // Going back takes a moment, in which the sheet should be gone already.
  setOptions({ sheet: undefined, id: undefined });
  if (wasOpenedHere) history.back();
}

function addressWith(changes: Route["options"]): string {
  const { screen, options } = read(location.hash);
  return addressOf(screen, { ...options, ...changes });
}

function read(hash: string): Route {
  const [, screen = "today", query] = /^#\/(\w+)\??(.*)/.exec(hash) ?? [];
  return { screen, options: Object.fromEntries(new URLSearchParams(query)) };
}

function announce(): void {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}
