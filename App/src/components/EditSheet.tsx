import type { ReactNode } from "react";
import { type Action, type FormDraft, Refusal } from "../daemon/link";
import type { Queries } from "../daemon/schema";
import { useDraft } from "../state/drafts";
import { useQuery } from "../state/query";
import { closeSheet } from "../state/route";
import { useSession } from "../state/session";
import { useTask } from "../state/task";
import { Refused } from "./Layout";
import { Form, runAndClose, Sheet } from "./Sheet";

type Texts = Record<string, string>;

/** What a `Field` needs to edit one of a form's values. */
export type Binder<Values> = (name: keyof Values) => { value: string; onChange: (value: string) => void };

/** What has been typed, and the record as it was when the typing began. */
interface Edit<Kind, Values> extends FormDraft {
  read: Kind;
  typed: Partial<Values>;
}

interface EditSheetProps<Kind, Values> {
  kind: Queries["record"]["kind"];
  id: string;
  /** As in "to-do". */
  noun: string;
  /** The record as the form shows it. */
  valuesOf: (record: Kind) => Values;
  /** The members that are not overwritten if they have changed elsewhere. */
  guarded: (keyof Kind)[];
  /** The action for the values that the user has changed. */
  update: (changed: Partial<Values>, read: Kind) => Promise<Action>;
  remove: Action;
  children: (bind: Binder<Values>, read: Kind) => ReactNode;
}

/** Corrects or removes one record. It sends only what was changed, and says what that replaces. */
export function EditSheet<Kind, Values extends Texts>(
  props: EditSheetProps<Kind, Values>,
): JSX.Element | null {
  const { kind, id, noun, valuesOf, guarded, update, remove, children } = props;
  const { changes } = useSession();
  const task = useTask();
  const answer = useQuery("record", { kind, id });
  const current = answer.value as Kind | undefined;
  const draft = `${kind}-${id}`;
  const [edit, setEdit] = useDraft<Edit<Kind, Values>>(draft);
  const title = `Edit ${noun}`;

  const read = edit?.read ?? current;
  if (!read) {
    if (!answer.error || task.isBusy) return null;
    return (
      <Sheet title={title}>
        <Refused message={answer.error} />
      </Sheet>
    );
  }

  const typed: Partial<Values> = edit?.typed ?? {};
  const original = valuesOf(read);
  const latest = current ? valuesOf(current) : original;
  const overtaken = Object.keys(typed).filter((name) => latest[name] !== original[name]);
  const wasRefusedAsConflict = task.error instanceof Refusal && task.error.code === "conflict";
  const mayOverwrite = overtaken.length > 0 || wasRefusedAsConflict;
  const isGone = answer.error !== undefined && !task.isBusy;

  // What has not been typed in follows the record. Typing builds on that, unless it has been overtaken.
  const base = overtaken.length === 0 ? (current ?? read) : read;
  const bind: Binder<Values> = (name) => ({
    value: typed[name] ?? latest[name] ?? "",
    onChange(value) {
      const unchanged = valuesOf(base);
      const changed = Object.entries({ ...typed, [name]: value }).filter(
        ([key, text]) => text !== unchanged[key],
      );
      setEdit(
        changed.length > 0
          ? { ...edit, read: base, typed: Object.fromEntries(changed) as Partial<Values> }
          : undefined,
      );
    },
  });

  const save = async (replaced: Kind): Promise<void> => {
    if (!edit) return;
    const replaces = Object.fromEntries(guarded.map((member) => [member, replaced[member] ?? null]));
    const action = { ...(await update(typed, read)), replaces };
    await changes.makeFromSheet(action, `Changed the ${noun}.`, draft, edit);
    setEdit(undefined);
  };

  const removeRecord = async (): Promise<void> => {
    await changes.make(remove, `Removed the ${noun}.`);
    setEdit(undefined);
  };

  const discard = (): void => {
    setEdit(undefined);
    closeSheet();
  };

  if (isGone) {
    return (
      <Sheet title={title}>
        <p className="banner">This {noun} is no longer there. Copy what you want to keep.</p>
        {children(bind, read)}
        <button type="button" onClick={discard}>
          Discard
        </button>
      </Sheet>
    );
  }

  const buttons = (
    <>
      <button type="button" className="quiet danger" onClick={() => runAndClose(task, removeRecord)}>
        Remove
      </button>
      <button type="button" className="quiet" onClick={discard}>
        Cancel
      </button>
      {mayOverwrite && current && (
        <button type="button" onClick={() => runAndClose(task, () => save(current))}>
          Replace with mine
        </button>
      )}
    </>
  );

  return (
    <Sheet title={title}>
      <Form task={task} onSubmit={() => save(read)} buttons={buttons}>
        {children(bind, read)}
        {overtaken.map((name) => (
          <div key={name} className="banner overtaken">
            <strong>Changed elsewhere to:</strong>
            <p className="user-text">{latest[name] || "(nothing)"}</p>
          </div>
        ))}
      </Form>
    </Sheet>
  );
}
