import { instantAt, secondsOf, typedLength } from "../../format/lengths";
import type { Wording } from "../../format/wording";
import { addressOf } from "../../state/route";
import { shownRecord } from "../guards";
import type { Deed, Log } from "../kept";
import type { Model } from "../view/model";
import { finishedIn } from "../view/predictionOfFasts";
import { typedTextOf } from "./deedWords";

// The ways on for an action that has come back.

/** A form that can take what an action had, and where that form is. */
export interface Way {
  label: string;
  draft: string;
  value: (typedMeanwhile: unknown) => unknown;
  address: string;
  /** Whether the draft stays in sight, in a box. One in a sheet goes out of sight when that is closed. */
  isInSight: boolean;
}

export function wayFor(deed: Deed, log: Log, model: Model | undefined, wording: Wording): Way | undefined {
  return wayForText(deed) ?? wayForFast(deed, log, model, wording) ?? wayForEdit(deed, model);
}

/** Whether it is an edit that would be sound, but whose record the phone no longer has. */
export function canAddAsNew(deed: Deed, model: Model | undefined): boolean {
  return isEdit(deed) && !deed.isRefusalPermanent && !isShown(deed, model);
}

function isEdit({ entry, record }: Deed): boolean {
  return record !== undefined && entry.request.action.endsWith(".update");
}

/** Whether the phone has the record that the action is about. */
function isShown({ entry }: Deed, model: Model | undefined): boolean {
  if (!model) return false;
  return (finishedIn(model, entry) ?? shownRecord(entry, model)) !== undefined;
}

/** Back into its record's form, as that was filled in. */
function wayForEdit(deed: Deed, model: Model | undefined): Way | undefined {
  const { form, entry } = deed;
  if (!form || !isEdit(deed) || canAddAsNew(deed, model)) return undefined;
  const value = (typed: unknown): unknown => typed ?? { ...form.value, supersedes: [entry.number] };
  return { ...form, label: "Edit", value, isInSight: false };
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
function wayForFast({ entry }: Deed, log: Log, model: Model | undefined, wording: Wording): Way | undefined {
  const { request, fast, id } = entry;
  if (!["start", "finish", "history.add"].includes(request.action)) return undefined;
  if (model && finishedIn(model, entry)) return undefined;
  const fastID = fast?.id ?? id;
  const related = log.deeds.map((deed) => deed.entry).filter((other) => other.fast?.id === fastID);
  const finish =
    request.action === "finish" ? entry : related.find((other) => other.request.action === "finish");
  const corrected = (name: "start" | "end" | "goal" | "note"): unknown =>
    related
      .map((other) => other.request[name])
      .filter(Boolean)
      .at(-1);

  const local = (time: unknown): string => (time ? wording.local(instantAt(secondsOf(String(time)))) : "");
  const start = local(corrected("start") ?? request.start ?? fast?.start ?? entry.at);
  const end = local(corrected("end") ?? request.end ?? finish?.at);
  const seconds = corrected("goal") ?? request.goal ?? finish?.fast?.goal;
  const goal = typeof seconds === "number" ? typedLength(seconds) : "";
  const note = corrected("note") ?? request.note ?? "";
  const day = start.slice(0, 10);
  const supersedes = log.deeds
    .filter(({ stage, entry: other }) => stage === "returned" && [other.id, other.fast?.id].includes(fastID))
    .map((deed) => deed.entry.number);
  return {
    label: "Add as a fast",
    draft: `new-fast-${day}`,
    value: (typed) => typed ?? { start, end, goal, note, supersedes },
    address: addressOf("history", { sheet: "new-fast", id: day }),
    isInSight: false,
  };
}
