import { type ReactNode, useState } from "react";
import { Field } from "../../components/Controls";
import { Refused } from "../../components/Layout";
import { messageOf } from "../../daemon/link";
import { counted } from "../../format/text";
import { useTask } from "../../state/task";
import type { Kept, Pairing } from "../kept";
import type { RelayLink } from "../link";
import { readLink } from "../pairing";
import { troubleText } from "./standingWords";

// The pages that a phone shows before it has a view.

interface WelcomeProps {
  title: string;
  children: ReactNode;
  /** Stands below the text. */
  controls?: ReactNode;
}

export function Welcome({ title, children, controls }: WelcomeProps): JSX.Element {
  return (
    <main className="welcome">
      <div role="status">
        <img src="icon.svg" alt="" width="72" height="72" />
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
      {controls}
    </main>
  );
}

export function PasteLink({
  link,
  kept,
  error,
}: {
  link: RelayLink;
  kept: Kept;
  error?: string;
}): JSX.Element {
  const wasPaired = kept.formerMailboxes.length > 0;
  const unsent = kept.log.deeds.length;
  return (
    <Welcome
      title={wasPaired ? "This phone has been unpaired" : "Pair this phone"}
      controls={<LinkForm link={link} error={error} />}
    >
      {wasPaired && "Its copy of your records is erased. "}
      {unsent > 0 && `It keeps ${counted(unsent, "change")} for when it is paired again. `}
      On your computer, run <code>ctl app pair</code>. Then scan the code, or paste its link here.
    </Welcome>
  );
}

/** An iPhone's installed app is not opened by a scanned link, so it takes one this way. */
export function LinkForm({ link, error }: { link: RelayLink; error?: string }): JSX.Element {
  const [text, setText] = useState("");
  const task = useTask();

  async function pair(): Promise<void> {
    const pairing = await readLink(text, location.origin + location.pathname);
    if (link.kept.value?.formerMailboxes.includes(pairing.topics.mail)) {
      throw new Error("That link's pairing has ended. “ctl app pair” on the computer makes a new one.");
    }
    await link.pair(pairing);
  }

  return (
    <form
      className="stack link-form"
      onSubmit={(event) => {
        event.preventDefault();
        void task.run(pair);
      }}
    >
      <Field label="Paste link" required value={text} onChange={setText} />
      <Refused message={task.error ? messageOf(task.error) : error} />
      <button type="submit" className="primary">
        Pair
      </button>
    </form>
  );
}

export function InstallFirst({ onStay }: { onStay: () => void }): JSX.Element {
  const stay = (
    <button type="button" className="quiet" onClick={onStay}>
      Use it in Safari
    </button>
  );
  return (
    <Welcome title="Add Vigil to the Home Screen" controls={stay}>
      Tap <strong>Share</strong>, and then <strong>Add to Home Screen</strong>. Open Vigil from there. Safari
      itself erases what a page has stored after a week without a visit.
    </Welcome>
  );
}

interface PairAnewProps {
  kept: Kept;
  pairing: Pairing;
  onAccept: () => void;
  onDecline: () => void;
}

/** Anyone can send a link, and its daemon would get all that is entered from then on. */
export function PairAnew({ kept, pairing, onAccept, onDecline }: PairAnewProps): JSX.Element {
  const unsent = kept.log.deeds.filter(({ stage }) => stage === "waiting").length;
  const buttons = (
    <div className="buttons centred">
      <button type="button" onClick={onDecline}>
        Cancel
      </button>
      <button type="button" className="primary" onClick={onAccept}>
        Pair
      </button>
    </div>
  );
  return (
    <Welcome title="Pair this phone anew?" controls={buttons}>
      Do that only if you have just made this link, through {new URL(pairing.relay).host}.{" "}
      {kept.pairing && "It takes the place of the present pairing. "}
      {unsent > 0 && `Its computer then gets the ${counted(unsent, "change")} waiting here.`}
    </Welcome>
  );
}

interface AwaitingViewProps {
  link: RelayLink;
  kept: Kept;
  failure?: string;
}

/** A link with a wrong secret or relay waits for ever, so another one can be pasted. */
export function AwaitingView({ link, kept, failure }: AwaitingViewProps): JSX.Element {
  const { trouble, postedAt } = kept.contact;
  const patience = postedAt
    ? "Your computer has to be on, and online, this first time. If it is, run “ctl app check” there, or paste anew what “ctl app link” prints."
    : undefined;
  const obstacle = failure ?? (trouble ? troubleText[trouble] : patience);
  return (
    <Welcome title="Fetching your records…" controls={obstacle && <LinkForm link={link} />}>
      {obstacle}
    </Welcome>
  );
}
