import { type Action, type Link, messageOf } from "../daemon/link";
import { Store } from "./store";

export interface Offer {
  label: string;
  run: () => void;
}

/** What the page says after a change, or after a refusal. */
export interface Notice {
  text: string;
  remarks?: string[];
  offers?: Offer[];
  isError?: boolean;
}

/** Sends the user's changes, and offers to take each one back. */
export class Changes {
  readonly notice = new Store<Notice | undefined>(undefined);
  private readonly link: Link;

  constructor(link: Link) {
    this.link = link;
  }

  /** Throws a refusal, for a form that has its own place to show it. */
  async make(action: Action, done: string, ...offers: Offer[]): Promise<void> {
    const reply = await this.link.send(action);
    if (reply.changed === false) return this.notice.set({ text: "Nothing changed: it was already so." });
    const undo = { label: "Undo", run: () => this.undo(reply.rev) };
    this.notice.set({ text: done, remarks: reply.remarks, offers: [...offers, undo] });
  }

  /** For a button. A refusal becomes the notice, and the result says whether the change was made. */
  attempt(action: Action, done: string, ...offers: Offer[]): Promise<boolean> {
    return this.reportingErrors(this.make(action, done, ...offers));
  }

  /** For a request that is no undo step, since it goes out to others or changes no record. */
  attemptForGood(action: Action, done: string): Promise<boolean> {
    return this.reportingErrors(this.link.send(action).then(() => this.notice.set({ text: done })));
  }

  /** Takes back that one change, whatever other clients have done since. */
  undo(rev: number): Promise<boolean> {
    return this.reportingErrors(
      this.link.send({ action: "undo", rev }).then((reply) => {
        const redo = {
          label: "Redo",
          run: () => this.attempt({ action: "redo", rev: reply.rev }, "Brought back."),
        };
        this.notice.set({ text: "Taken back.", remarks: reply.result?.remarks, offers: [redo] });
      }),
    );
  }

  report(error: unknown): void {
    this.notice.set({ text: messageOf(error), isError: true });
  }

  private async reportingErrors(work: Promise<void>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }
}
