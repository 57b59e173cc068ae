import { Excerpt } from "../../components/Excerpt";
import { IconButton } from "../../components/Icon";
import { Unread } from "../../components/Unread";
import type { Results } from "../../daemon/schema";
import { openSheet } from "../../state/route";
import { useWording } from "../../state/session";

interface EntryListProps {
  /** After a search, each has the lines that match. */
  entries: Results["entries"];
  /** Without it, the tags are not shown. */
  onChooseTag?: (tag: string) => void;
}

export function EntryList({ entries, onChooseTag }: EntryListProps): JSX.Element {
  const wording = useWording();
  return (
    <ul className="rows">
      {entries.map((entry) => {
        const time = wording.timeTitle(entry.at, entry.offset ?? 0);
        return (
          <li key={entry.id} className="row entry">
            <div className="row-main">
              <time className="soft" dateTime={entry.at}>
                {time}
              </time>
              {entry.lines ? (
                <Excerpt lines={entry.lines} otherLines={entry.otherLines} />
              ) : (
                <p className="user-text">{entry.text}</p>
              )}
              <div className="details">
                <Unread record={entry} />
                {onChooseTag &&
                  entry.tags.map((tag) => (
                    <button key={tag} type="button" className="chip" onClick={() => onChooseTag(tag)}>
                      <bdi>{tag}</bdi>
                    </button>
                  ))}
              </div>
            </div>
            <IconButton
              icon="edit"
              label={`Edit the entry of ${time}`}
              onClick={() => openSheet("entry", entry.id)}
            />
          </li>
        );
      })}
    </ul>
  );
}
