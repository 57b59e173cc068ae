import { useState } from "react";
import { MoreButton, SearchBox } from "../../components/Controls";
import { Icon } from "../../components/Icon";
import { Card, Empty, PhoneHasPart, Refused, Screen } from "../../components/Layout";
import { TypedLine } from "../../components/TypedLine";
import type { Queries } from "../../daemon/schema";
import { counted } from "../../format/text";
import { useQuery } from "../../state/query";
import { useSession, useWording } from "../../state/session";
import { EntryList } from "./EntryList";

const pageSize = 20;

export function JournalScreen(): JSX.Element {
  const [search, setSearch] = useState("");
  const [tag, setTag] = useState<string>();
  const [shown, setShown] = useState(pageSize);
  const words = useQuery("parse", search.trim() === "" ? undefined : { as: "search", text: search });
  const narrowing = (words.value?.query ?? {}) as Queries["entries"];
  // One more than is shown tells whether there are more.
  const { value: entries, error } = useQuery("entries", { ...narrowing, tag, limit: shown + 1 });
  const isSearching = search !== "" || tag !== undefined;

  return (
    <Screen title="Journal">
      <div className="stack narrow">
        <Card>
          <TypedLine
            label="Write an entry"
            placeholder="Write an entry"
            draft="entry"
            grammar={{ as: "entry" }}
            button="Save"
            done="Added the entry."
            help="@words become tags. Begin with “yesterday:” for another day. Ctrl+Enter saves."
            isMultiline
          />
        </Card>
        <OnThisDay />
        <Card>
          <SearchBox
            label="Search"
            placeholder="Search: words, @tag, -tag"
            value={search}
            onChange={setSearch}
          />
          {tag !== undefined && (
            <button
              type="button"
              className="chip chosen"
              aria-label={`Stop showing only ${tag}`}
              onClick={() => setTag(undefined)}
            >
              <bdi>{tag}</bdi> <Icon name="close" />
            </button>
          )}
          <Refused message={words.error ?? error} />
          {entries?.length === 0 && (
            <Empty icon="journal" title={isSearching ? "No entry matches" : "Nothing written yet"} />
          )}
          {entries && <EntryList entries={entries.slice(-shown).reverse()} onChooseTag={setTag} />}
          {entries && entries.length > shown && <MoreButton onClick={() => setShown(shown + pageSize)} />}
          <PhoneHasPart isSo={entries !== undefined && entries.length <= shown}>
            The phone has the latest entries, and the computer all.
          </PhoneHasPart>
        </Card>
      </div>
    </Screen>
  );
}

/** What was written on today's date in earlier years. A phone has only the latest entries. */
function OnThisDay(): JSX.Element | null {
  const { isPhone } = useSession();
  const { today } = useWording();
  const entries = useQuery("entries", isPhone ? undefined : { onThisDay: today }).value ?? [];
  if (entries.length === 0) return null;
  return (
    <Card>
      <details>
        <summary>On this day: {counted(entries.length, "entry", "entries")}</summary>
        <EntryList entries={[...entries].reverse()} />
      </details>
    </Card>
  );
}
