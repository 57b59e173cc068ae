import { goTo } from "../../state/route";
import { Store } from "../../state/store";

/** The kind of measurement on the Weight screen. It is the user's text, so it stays out of the address. */
export const shownKind = new Store("weight");

export function showMeasurement(kind: string): void {
  shownKind.set(kind);
  goTo("weight");
}
