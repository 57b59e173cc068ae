import { Courier } from "./courier";
import type { Kept, Vault } from "./kept";
import { currentSecond } from "./times";

/** Names the service worker's job for Background Sync. */
export const syncTag = "outbox";
/** Another action often follows at once, and then goes with the first. */
export const gatheringPause = 1000;

/** A courier among others: each open page has one, and so does the service worker. */
export class BrowserCourier {
  /** Every write through it is shown in all pages. */
  readonly vault: Vault;
  private readonly courier: Courier;
  private readonly others = new BroadcastChannel("kept");
  private readonly show: (kept: Kept) => void;

  constructor(database: Vault, show: (kept: Kept) => void) {
    this.show = show;
    this.vault = {
      read: () => database.read(),
      update: async (change) => {
        let hasChanged = false;
        const kept = await database.update((before) => {
          const changes = change(before);
          hasChanged = Object.keys(changes).length > 0;
          return changes;
        });
        show(kept);
        if (hasChanged) this.others.postMessage("changed");
        return kept;
      },
    };
    this.courier = new Courier({
      vault: this.vault,
      fetch: (url, options) => fetch(url, options),
      now: currentSecond,
      newID: () => crypto.randomUUID(),
    });
  }

  /** Shows what is stored now, and again whenever another has written. */
  async follow(): Promise<void> {
    const refresh = async (): Promise<void> => this.show(await this.vault.read());
    this.others.onmessage = refresh;
    await refresh();
  }

  /** They take turns, or two would post the same outbox and the same alert. */
  round(): Promise<void> {
    return navigator.locks.request("courier", () => this.courier.round());
  }
}
