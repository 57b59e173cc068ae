import { secondsOf } from "../format/lengths";
import type { Draft } from "./guards";
import type { Entry, ShownRecord } from "./kept";
import { momentAt } from "./times";

/** The action that adds a record as an edit would have left it. */
export function additionOf(record: ShownRecord, { request, words }: Entry): Draft {
  const [noun] = request.action.split(".");
  const action = `${noun}.add`;
  const edited: ShownRecord = { ...record, ...request, id: undefined };
  const timeOf = (name: "at" | "start" | "end", offset = 0): unknown =>
    request[name] ?? words?.fields?.[name] ?? momentAt(secondsOf(record[name] ?? ""), offset);

  if (noun === "history") {
    const times = { start: timeOf("start", record.startOffset), end: timeOf("end", record.endOffset) };
    return { request: { action, ...times, goal: edited.goal, note: edited.note } };
  }
  const at = noun === "todo" ? undefined : timeOf("at", record.offset);
  if (noun === "entry") return { request: { action, text: edited.text, at, findTags: true } };
  if (noun === "measurement") {
    const text = words?.text ?? `${record.value} ${record.unit ?? ""}`;
    return {
      request: { action, note: edited.note },
      words: { as: "measurement", text, fields: { kind: record.kind, at } },
    };
  }

  const { addTags = [], removeTags = [] } = request as Partial<Record<"addTags" | "removeTags", string[]>>;
  const tags = [...(record.tags ?? []), ...addTags].filter((tag) => !removeTags.includes(tag));
  const { text, completed, annotations, priority, repeat, wait } = edited;
  // What was typed into the form's fields stands in place of the record's own.
  const fields = { ...words?.fields, id: undefined };
  const untyped = Object.entries({ due: record.dueAt ?? record.due, priority, repeat, wait }).filter(
    ([name]) => !(name in fields),
  );
  return {
    request: { action, text, completed, annotations, tags, ...Object.fromEntries(untyped) },
    words: words && { as: "action", text: action, fields },
  };
}
