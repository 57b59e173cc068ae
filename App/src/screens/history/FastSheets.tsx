import { Field } from "../../components/Controls";
import { type Binder, EditSheet } from "../../components/EditSheet";
import { Form, Sheet } from "../../components/Sheet";
import { type Action, definedIn, type FormDraft, parseAction } from "../../daemon/link";
import type { Fast } from "../../daemon/schema";
import { addDays, type Day } from "../../format/days";
import { typedLength } from "../../format/lengths";
import type { Wording } from "../../format/wording";
import { useDraft } from "../../state/drafts";
import { useQuery } from "../../state/query";
import { closeSheet } from "../../state/route";
import { useSession, useWording } from "../../state/session";
import { useTask } from "../../state/task";

type FastValues = Record<"start" | "end" | "goal" | "note", string>;

export function FastSheet({ id }: { id: string }): JSX.Element {
  const { link } = useSession();
  const wording = useWording();

  const valuesOf = (fast: Fast): FastValues => ({
    start: wording.local(fast.start, fast.startOffset),
    end: wording.local(fast.end, fast.endOffset),
    goal: fast.goal === null ? "" : typedLength(fast.goal),
    note: fast.note ?? "",
  });

  async function update({ start, end, goal, note }: Partial<FastValues>, read: Fast): Promise<Action> {
    const marks = marksOf(read, wording);
    const fields = definedIn({ id, start: start && start + marks.start, end: end && end + marks.end, goal });
    const action = await parseAction(link, { as: "action", text: "history.update", fields });
    return { ...action, note: note === "" ? null : note } as Action;
  }

  return (
    <EditSheet
      kind="history"
      id={id}
      noun="fast"
      valuesOf={valuesOf}
      guarded={["start", "end", "goal", "note"]}
      update={update}
      remove={{ action: "history.remove", id }}
    >
      {(bind, read) => <FastFields bind={bind} marks={marksOf(read, wording)} noGoal="None" />}
    </EditSheet>
  );
}

/** `id` is the day of the calendar that the fast is for, if one was chosen. */
export function NewFastSheet({ id }: { id: string }): JSX.Element | null {
  const { link, changes } = useSession();
  const wording = useWording();
  const task = useTask();
  const day: Day = id || addDays(wording.today, -1);
  const draft = `new-fast-${day}`;
  const [typed, setTyped] = useDraft<FastValues & FormDraft>(draft);
  const [entry] = useQuery("calendar", { from: day, to: day }).value ?? [];
  if (!entry) return null;

  // Under a plan the calendar has a fast on the day when it began, and otherwise when it ended.
  const evening = entry.outcome === null ? addDays(day, -1) : day;
  const values: FastValues & FormDraft = typed ?? {
    start: `${evening}T${entry.plan?.start ?? "20:00"}`,
    end: `${addDays(evening, 1)}T12:00`,
    goal: "",
    note: "",
  };
  const bind: Binder<FastValues> = (name) => ({
    value: values[name],
    onChange: (value) => setTyped({ ...values, [name]: value }),
  });

  async function add(): Promise<void> {
    const fields = definedIn({ start: values.start, end: values.end, goal: values.goal || undefined });
    const parsed = await parseAction(link, { as: "history", fields });
    const action = { ...parsed, note: values.note || undefined } as Action;
    await changes.makeFromSheet(action, "Added the fast.", draft, values);
    setTyped(undefined);
  }

  function discard(): void {
    setTyped(undefined);
    closeSheet();
  }

  const cancel = (
    <button type="button" className="quiet" onClick={discard}>
      Cancel
    </button>
  );
  return (
    <Sheet title="Add a fast">
      <Form task={task} submitLabel="Add" onSubmit={add} buttons={cancel}>
        <FastFields bind={bind} marks={{ start: "", end: "" }} noGoal="That day's usual one" />
      </Form>
    </Sheet>
  );
}

/** The offsets of the places where a fast began and ended, if they are not the one here. */
type Marks = Record<"start" | "end", string>;

export function marksOf(run: Fast, wording: Wording): Marks {
  return {
    start: wording.foreignOffset(run.start, run.startOffset),
    end: wording.foreignOffset(run.end, run.endOffset),
  };
}

interface FastFieldsProps {
  bind: Binder<FastValues>;
  marks: Marks;
  /** What an empty goal means. */
  noGoal: string;
}

function FastFields({ bind, marks, noGoal }: FastFieldsProps): JSX.Element {
  return (
    <>
      <TimeFields bind={bind} marks={marks} />
      <Field label="Goal" placeholder={noGoal} {...bind("goal")} />
      <Field label="Note" rows={2} {...bind("note")} />
    </>
  );
}

export function TimeFields({ bind, marks }: { bind: Binder<Marks>; marks: Marks }): JSX.Element {
  return (
    <>
      <Field
        label={`Start${marks.start && `, at UTC${marks.start}`}`}
        type="datetime-local"
        required
        {...bind("start")}
      />
      <Field
        label={`End${marks.end && `, at UTC${marks.end}`}`}
        type="datetime-local"
        required
        {...bind("end")}
      />
    </>
  );
}
