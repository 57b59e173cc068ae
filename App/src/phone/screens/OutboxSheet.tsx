import { Refused } from "../../components/Layout";
import { Sheet } from "../../components/Sheet";
import { messageOf } from "../../daemon/link";
import { instantAt, secondsOf, typedLength } from "../../format/lengths";
import type { Wording } from "../../format/wording";
import { addressOf } from "../../state/route";
import { useSession, useWording } from "../../state/session";
import { useTask } from "../../state/task";
import type { Deed, Kept, Log } from "../kept";
import type { RelayLink } from "../link";
import { predict } from "../view/prediction";
import { finishedIn } from "../view/predictionOfFasts";
import { detailsOf, reasonOf, titleOf, typedTextOf } from "./deedWords";
import { Setup } from "./Setup";
import { troubleText } from "./standingWords";

interface Props {
  link: RelayLink;
  kept: Kept;
}

/** A form that can take what an action had, and where that form is. */
interface Way {
  label: string;
  draft: string;
  value: (typedMeanwhile: unknown) => unknown;
  address: string;
  /** Whether the draft stays in sight, in a box. One in a sheet goes out of sight when that is closed. */
  isInSight: boolean;
}

/** What has come back, what waits, and how to set the phone up. */
export function OutboxSheet({ link, kept }: Props): JSX.Element {
  const { log, contact, view } = kept;
  const returned = log.deeds.filter(({ stage }) => stage === "returned");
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
              <Returned key={deed.entry.number} link={link} kept={kept} deed={deed} />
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

function Returned({ link, kept, deed }: Props & { deed: Deed }): JSX.Element {
  const { drafts } = useSession();
  const wording = useWording();
  const task = useTask();
  const { number, undoes, request } = deed.entry;
  const way = wayForText(deed) ?? wayForFast(deed, kept, wording);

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
      <Summary deed={deed} log={kept.log} />
      <Refused message={task.error ? messageOf(task.error) : reasonOf(deed, kept.log)} />
      <div className="buttons">
        <button type="button" className="quiet danger" onClick={() => task.run(() => link.discard(number))}>
          Drop it
        </button>
        {way && (
          <button type="button" onClick={() => task.run(() => take(way))}>
            {way.label}
          </button>
        )}
        {deed.record && request.action.endsWith(".update") && !deed.isRefusalPermanent && (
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

/** Back into the box for such words. */
function wayForText(deed: Deed): Way | undefined {
  const { request, words } = deed.entry;
  const text = typedTextOf(deed);
  const kind = words?.fields?.kind;
  const boxes: Record<string, [draft: string, address: string] | undefined> = {
    todo: ["todo", addressOf("todos")],
    entry: ["entry", addressOf("journal")],
    rest: ["rest", addressOf("history", { view: "plan" })],
    measurement:
      kind === "weight"
        ? ["weight", addressOf("weight")]
        : ["measurement", addressOf("weight", { sheet: "measure" })],
  };
  const [noun = "", verb] = request.action.split(".");
  const [draft, address] = boxes[noun] ?? [];
  if (verb !== "add" || text === undefined || !draft || !address) return undefined;

  const whole = draft === "measurement" && kind ? `${kind} ${text}` : text;
  function value(typed: unknown): string {
    if (typed && noun !== "entry") throw new Error("Its box has other words. Send or clear those first.");
    return [typed, whole].filter(Boolean).join("\n\n");
  }
  return { label: "Edit", draft, value, address, isInSight: true };
}

/** Into the form for a past fast, with the times that the phone last had for it. */
function wayForFast({ entry }: Deed, { log, view }: Kept, wording: Wording): Way | undefined {
  const { request, fast, id } = entry;
  if (!["start", "finish", "history.add"].includes(request.action)) return undefined;
  if (view && finishedIn(predict(view, log), entry)) return undefined;
  const related = log.deeds.map((deed) => deed.entry).filter((other) => other.fast?.id === (fast?.id ?? id));
  const finish =
    request.action === "finish" ? entry : related.find((other) => other.request.action === "finish");
  const corrected = (name: "start" | "end" | "goal"): unknown =>
    related
      .map((other) => other.request[name])
      .filter(Boolean)
      .at(-1);

  const local = (time: unknown): string => (time ? wording.local(instantAt(secondsOf(String(time)))) : "");
  const start = local(corrected("start") ?? request.start ?? fast?.start ?? entry.at);
  const end = local(corrected("end") ?? request.end ?? finish?.at);
  const seconds = corrected("goal") ?? request.goal ?? finish?.fast?.goal;
  const goal = typeof seconds === "number" ? typedLength(seconds) : "";
  const day = start.slice(0, 10);
  return {
    label: "Add as a fast",
    draft: `new-fast-${day}`,
    value: (typed) => typed ?? { start, end, goal, note: request.note ?? "" },
    address: addressOf("history", { sheet: "new-fast", id: day }),
    isInSight: false,
  };
}
