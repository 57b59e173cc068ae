import { Refusal } from "../daemon/link";
import type { Queries, Results } from "../daemon/schema";
import type { Request, Words } from "./kept";
import { readGoal, readTime } from "./times";

// Only the daemon knows what typed words mean. So here `parse` gives an action that carries its words
// along, and the daemon reads them as of the time when they were typed.

type Parsed = Results["parse"];

const actionsOfGrammars: Partial<Record<Queries["parse"]["as"], [add: string, update?: string]>> = {
  todo: ["todo.add"],
  entry: ["entry.add"],
  rest: ["rest.add"],
  start: ["start"],
  measurement: ["measurement.add", "measurement.update"],
  history: ["history.add", "history.update"],
};

/** Their fields are only times and goals, which the page has to know for itself. */
const actionsWithoutWords = ["start", "adjust", "history.add", "history.update", "entry.update"];

export function readWords({ as, text, fields = {}, id }: Queries["parse"]): Parsed {
  if (as === "filter") return readFilter(text ?? "");
  if (as === "search") return readSearch(text ?? "");
  const action = as === "action" ? text : actionsOfGrammars[as]?.[id === undefined ? 0 : 1];
  if (action === undefined) throw new Refusal({ message: "That can only be done on the computer." });
  if (action === "measurement.add" && !/\d/.test(text ?? "")) {
    throw new Refusal({ message: "Give a number, with or without its unit." });
  }

  const values = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, readField(name, value)]),
  );
  const summary = "Its words are read on the computer, when it arrives there.";
  const hasOnlyID = as === "action" && Object.keys(fields).every((name) => name === "id");
  if (actionsWithoutWords.includes(action) || hasOnlyID)
    return { summary, action: { action, id, ...values } };
  const words: Words = { as, text, fields: values as Words["fields"], id };
  const request: Request = { action, words };
  return { summary, action: request };
}

function readField(name: string, value: unknown): unknown {
  if (["start", "end", "at"].includes(name)) return readTime(String(value));
  if (name === "goal") return value === "" ? null : readGoal(value);
  return value;
}

function readFilter(text: string): Parsed {
  const words = text.split(/\s+/).filter(Boolean);
  const condition = words.find((word) => /^([a-z]+:|-)\S/i.test(word));
  if (condition) {
    throw new Refusal({
      message: `On the phone, a filter takes only words and +tags, and not “${condition}”.`,
    });
  }
  const isTag = (word: string): boolean => /^\+\S/.test(word);
  const tags = words.filter(isTag).map((word) => word.slice(1));
  return { summary: "", query: { tags, search: words.filter((word) => !isTag(word)).join(" ") } };
}

function readSearch(text: string): Parsed {
  const query: Record<"tags" | "withoutTags", string[]> = { tags: [], withoutTags: [] };
  const others: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const [, tag] = /^[@+](.+)/.exec(word) ?? [];
    const [, excluded] = /^-(?:[@+]|(?=\p{L}))(.+)/u.exec(word) ?? [];
    if (tag) query.tags.push(tag);
    else if (excluded) query.withoutTags.push(excluded);
    else others.push(word);
  }
  return { summary: "", query: { ...query, search: others.join(" ") } };
}
