import { Field } from "../../components/Controls";
import { EditSheet } from "../../components/EditSheet";
import { type Action, definedIn, isOnlyTyped, parseAction } from "../../daemon/link";
import type { Entry } from "../../daemon/schema";
import { useSession, useWording } from "../../state/session";

type EntryValues = Record<"text" | "at", string>;

export function EntrySheet({ id }: { id: string }): JSX.Element {
  const { link } = useSession();
  const wording = useWording();
  const valuesOf = (entry: Entry): EntryValues => ({
    text: entry.text,
    at: wording.local(entry.at, entry.offset ?? 0),
  });

  async function update({ text, at }: Partial<EntryValues>, read: Entry): Promise<Action> {
    const fields = definedIn({ id, at: at && at + wording.foreignOffset(read.at, read.offset ?? 0) });
    const action = await parseAction(link, { as: "action", text: "entry.update", fields });
    return { ...action, text, findTags: text !== undefined } as Action;
  }

  return (
    <EditSheet
      kind="entries"
      id={id}
      noun="entry"
      valuesOf={valuesOf}
      guarded={["text", "at"]}
      update={update}
      remove={{ action: "entry.remove", id }}
    >
      {(bind, read) => (
        <>
          <Field label="Entry" rows={9} {...bind("text")} />
          {!isOnlyTyped(read) && <Field label="Time" type="datetime-local" required {...bind("at")} />}
        </>
      )}
    </EditSheet>
  );
}
