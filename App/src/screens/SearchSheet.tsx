import { useState } from "react";
import { MoreButton, SearchBox } from "../components/Controls";
import { Excerpt } from "../components/Excerpt";
import { Empty, Refused } from "../components/Layout";
import { Sheet } from "../components/Sheet";
import { SheetRow } from "../components/SheetRow";
import type { Queries, Results } from "../daemon/schema";
import { dotted } from "../format/text";
import { useQuery } from "../state/query";
import type { SheetName } from "../state/route";
import { useWording } from "../state/session";
import { Store, useStore } from "../state/store";

type Hit = Results["search"][number];

const pageSize = 20;

/** It outlasts the sheet, so that closing a record leads back to the same hits. */
const typed = new Store("");

/** Searches to-dos, entries, and the notes of runs and readings. */
export function SearchSheet(): JSX.Element {
  const wording = useWording();
  const text = useStore(typed);
  const [shown, setShown] = useState(pageSize);
  const words = useQuery("parse", text.trim() === "" ? undefined : { as: "search", text });
  const question = words.value?.query as Queries["search"] | undefined;
  // One more than is shown tells whether there are more.
  const { value: hits, error } = useQuery("search", question && { ...question, limit: shown + 1 });

  return (
    <Sheet title="Find anything">
      <SearchBox
        label="Words"
        placeholder="Words, +tag, -tag"
        value={text}
        onChange={(next) => typed.set(next)}
      />
      <Refused message={words.error ?? error} />
      {hits?.length === 0 && <Empty icon="search" title="Nothing matches" />}
      <ul className="rows">
        {hits
          ?.slice(-shown)
          .reverse()
          .map((hit) => (
            <SheetRow key={hit.id} sheet={sheetOf(hit)} id={hit.id}>
              <span className="row-main">
                <span className="details">
                  {dotted(hit.title, wording.time(hit.at), hit.tags.join(", "))}
                </span>
                <Excerpt lines={hit.lines ?? []} otherLines={hit.otherLines} />
              </span>
            </SheetRow>
          ))}
      </ul>
      {hits && hits.length > shown && <MoreButton onClick={() => setShown(shown + pageSize)} />}
    </Sheet>
  );
}

function sheetOf({ kind, timer }: Hit): SheetName {
  const sheets = { todos: "todo", entries: "entry", measurements: "reading", history: "run" } as const;
  return timer === "fast" ? "fast" : sheets[kind];
}
