import { type Action, type Batch, type FormDraft, type Link, messageOf, type Reply } from "../daemon/link";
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
  async make(action: Action | Batch, done: string, ...offers: Offer[]): Promise<void> {
    this.announce(await this.link.send(action), done, offers);
  }

  /** The same for the open sheet, whose draft has that name and value. */
  async makeFromSheet(action: Action, done: string, draft: string, value: FormDraft): Promise<void> {
    const reply = await this.link.send(action, { draft, value, address: location.hash });
    this.announce(reply, done, []);
  }

  /** For a button. A refusal becomes the notice, and the result says whether the change was made. */
  attempt(action: Action | Batch, done: string, ...offers: Offer[]): Promise<boolean> {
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

  private announce({ changed, rev, remarks }: Reply, done: string, offers: Offer[]): void {
    const undo = { label: "Undo", run: () => this.undo(rev) };
    if (changed === false) this.notice.set({ text: "Nothing changed: it was already so." });
    else this.notice.set({ text: done, remarks, offers: [...offers, undo] });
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
