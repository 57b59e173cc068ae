import { Refused } from "../../components/Layout";
import { Sheet } from "../../components/Sheet";
import { messageOf } from "../../daemon/link";
import { useSession, useWording } from "../../state/session";
import { useTask } from "../../state/task";
import type { Deed, Kept, Log } from "../kept";
import type { RelayLink } from "../link";
import type { Model } from "../view/model";
import { predict } from "../view/prediction";
import { detailsOf, reasonOf, titleOf, typedTextOf } from "./deedWords";
import { Setup } from "./Setup";
import { troubleText } from "./standingWords";
import { canAddAsNew, type Way, wayFor } from "./ways";

interface Props {
  link: RelayLink;
  kept: Kept;
}

/** What has come back, what waits, and how to set the phone up. */
export function OutboxSheet({ link, kept }: Props): JSX.Element {
  const { log, contact, view } = kept;
  const returned = log.deeds.filter(({ stage }) => stage === "returned");
  const model = view && returned.length > 0 ? predict(view, log) : undefined;
  const waiting = log.deeds.filter(({ stage }) => stage === "waiting");
  const isOnRelay = waiting.every(({ entry }) => entry.number <= (contact.deliveredUpTo ?? 0));
  return (
    <Sheet title="This phone">
      {contact.trouble && <p className="banner">{troubleText[contact.trouble]}</p>}
      {view?.isPartial && (
        <p className="banner">Some lists are older than the fast. They follow from the computer.</p>
      )}
      {returned.length > 0 && (
        <section aria-label="Came back">
          <h3>Came back</h3>
          <ul className="rows">
            {returned.map((deed) => (
              <Returned key={deed.entry.number} link={link} log={log} model={model} deed={deed} />
            ))}
          </ul>
        </section>
      )}
      <section aria-label="Waiting">
        <h3>Waiting</h3>
        <p className="soft">
          {waiting.length === 0 && "The computer has had all that you did here."}
          {waiting.length > 0 && (isOnRelay ? "These are on the relay. " : "Not all are on the relay yet. ")}
          {waiting.length > 0 && "They stay here until the computer that you paired with has been on."}
        </p>
        <ul className="rows">
          {waiting.map((deed) => (
            <li key={deed.entry.number} className="row">
              <Summary deed={deed} log={log} />
            </li>
          ))}
        </ul>
      </section>
      {kept.pairing && <Setup link={link} pairing={kept.pairing} />}
    </Sheet>
  );
}

/** An undo is shown by the action that it takes back. */
function Summary({ deed, log }: { deed: Deed; log: Log }): JSX.Element {
  const wording = useWording();
  const undone = log.deeds.find(({ entry }) => entry.number === deed.entry.undoes);
  const shown = undone ?? deed;
  return (
    <div className="row-main">
      <span className="strong">{undone ? `Undo: ${titleOf(undone)}` : titleOf(deed)}</span>
      <span className="user-text">{typedTextOf(shown) ?? shown.record?.text ?? shown.record?.kind}</span>
      <span className="user-text">{detailsOf(shown, wording)}</span>
      <span className="soft">{wording.timeTitle(deed.entry.at)}</span>
    </div>
  );
}

interface ReturnedProps {
  link: RelayLink;
  log: Log;
  model: Model | undefined;
  deed: Deed;
}

function Returned({ link, log, model, deed }: ReturnedProps): JSX.Element {
  const { drafts } = useSession();
  const wording = useWording();
  const task = useTask();
  const { number, undoes } = deed.entry;
  const way = wayFor(deed, log, model, wording);

  // The action goes only once its text is on the disk as a draft, and where the user will find it.
  async function take({ draft, value, address, isInSight }: Way): Promise<void> {
    const typed = value(drafts.all.value[draft]);
    await link.saveDraft(draft, typed);
    drafts.set(draft, typed);
    if (isInSight) await link.discard(number);
    location.replace(address);
  }

  return (
    <li className="row returned">
      <Summary deed={deed} log={log} />
      <Refused message={task.error ? messageOf(task.error) : reasonOf(deed, log)} />
      <div className="buttons">
        <button type="button" className="quiet danger" onClick={() => task.run(() => link.discard(number))}>
          Drop it
        </button>
        {way && (
          <button type="button" onClick={() => task.run(() => take(way))}>
            {way.label}
          </button>
        )}
        {canAddAsNew(deed, model) && (
          <button type="button" onClick={() => task.run(() => link.addAsNew(number))}>
            Add as new
          </button>
        )}
        {undoes === undefined && !deed.isRefusalPermanent && (
          <button type="button" onClick={() => task.run(() => link.sendAgain(number))}>
            Send again
          </button>
        )}
      </div>
    </li>
  );
}
