import { isOnlyTyped } from "../daemon/link";

/** Says why a record that a phone has added shows as it was typed, without its tags or date. */
export function Unread({ record }: { record: { number?: number } }): JSX.Element | null {
  return isOnlyTyped(record) ? <span className="soft">Not on the computer yet</span> : null;
}
