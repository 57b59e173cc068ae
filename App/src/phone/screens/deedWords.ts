import { span } from "../../format/lengths";
import { dotted } from "../../format/text";
import type { Wording } from "../../format/wording";
import type { Deed, Log } from "../kept";
import { recordIn } from "../view/prediction";

const titles: Record<string, string> = {
  start: "Start the fast",
  finish: "End the fast",
  adjust: "Correct the fast",
  reset: "Discard the fast",
  undo: "Undo",
  "goal.set": "Set the goal",
  "plan.set": "Change the plan",
  "plan.off": "Turn the plan off",
  "rest.add": "Add rest dates",
  "rest.remove": "Remove rest dates",
};
const verbs: Record<string, string> = { add: "Add", update: "Change", remove: "Remove" };
const nouns: Record<string, string> = {
  history: "a fast",
  todo: "a to-do",
  entry: "an entry",
  measurement: "a reading",
};

/** Arguments that are shown as the text, or that are not for people. */
const unworded = ["action", "id", "text", "completed", "replaces", "keep", "findTags", "kind"];
const labels: Record<string, string> = { addTags: "tagged", removeTags: "untagged", annotations: "notes" };

export function titleOf({ entry: { request, rewrites } }: Deed): string {
  if (request.action === "todo.update" && typeof request.completed === "boolean")
    return request.completed ? "Complete a to-do" : "Reopen a to-do";
  const [noun = "", verb = ""] = request.action.split(".");
  return titles[request.action] ?? `${verbs[rewrites ? "update" : verb]} ${nouns[noun]}`;
}

/** The daemon cannot tell a record that was removed from one that it refused to add. */
export function reasonOf({ entry, reason }: Deed, { deeds }: Log): string | undefined {
  const addition = deeds.find((other) => other.entry !== entry && other.entry.id === recordIn(entry));
  return addition?.stage === "returned" ? "Its addition has come back too." : reason;
}

/** What the user typed into a box. */
export function typedTextOf({ entry: { request, words } }: Deed): string | undefined {
  if (typeof request.text === "string") return request.text;
  return words?.as === "action" ? undefined : words?.text;
}

/** Every other value that the user gave, so that none is lost with an action that comes back. */
export function detailsOf({ entry: { request, words, fast } }: Deed, wording: Wording): string {
  const values = Object.entries({ ...words?.fields, ...request });
  // Only an edit says something by leaving a field without a value.
  const absent = request.action.endsWith(".add") ? "" : "none";
  const shown = values.filter(([name, value]) => !unworded.includes(name) && String(value ?? absent) !== "");
  const details = shown.map(([name, value]) => `${labels[name] ?? name} ${valueText(name, value, wording)}`);
  return dotted(fast && `begun ${wording.time(fast.start)}`, ...details);
}

function valueText(name: string, value: unknown, wording: Wording): string {
  if (name === "goal" && typeof value === "number") return span(value);
  if (typeof value === "string" && /^\d{4}-\d\d-\d\dT[\d:]+[-+Z]/.test(value)) return wording.time(value);
  return Array.isArray(value) ? value.join(", ") : String(value ?? "none");
}
