import { Field } from "../../components/Controls";
import { EditSheet } from "../../components/EditSheet";
import { Form, runAndClose, Sheet } from "../../components/Sheet";
import { type Action, definedIn, parseAction } from "../../daemon/link";
import type { Fast } from "../../daemon/schema";
import { tagChanges } from "../../format/lists";
import { useDraft } from "../../state/drafts";
import { useQuery } from "../../state/query";
import { useSession, useWording } from "../../state/session";
import { useTask } from "../../state/task";
import { marksOf, TimeFields } from "./FastSheets";

type RunValues = Record<"start" | "end" | "note" | "tags", string>;

/** Corrects a tracked run, or a run of another timer. */
export function RunSheet({ id }: { id: string }): JSX.Element {
  const { link } = useSession();
  const wording = useWording();

  const valuesOf = (run: Fast): RunValues => ({
    start: wording.local(run.start, run.startOffset),
    end: wording.local(run.end, run.endOffset),
    note: run.note ?? "",
    tags: run.tags?.join(", ") ?? "",
  });

  async function update({ start, end, note, tags }: Partial<RunValues>, read: Fast): Promise<Action> {
    const marks = marksOf(read, wording);
    const fields = definedIn({ id, start: start && start + marks.start, end: end && end + marks.end });
    const action = await parseAction(link, { as: "action", text: "history.update", fields });
    return { ...action, note, ...tagChanges(read.tags ?? [], tags) } as Action;
  }

  return (
    <EditSheet
      kind="history"
      id={id}
      noun="run"
      valuesOf={valuesOf}
      guarded={["start", "end", "note"]}
      update={update}
      remove={{ action: "history.remove", id }}
    >
      {(bind, read) => (
        <>
          <Field label="Label" rows={read.note?.includes("\n") ? 3 : undefined} {...bind("note")} />
          <Field label="Tags, with commas" {...bind("tags")} />
          <TimeFields bind={bind} marks={marksOf(read, wording)} />
        </>
      )}
    </EditSheet>
  );
}

/** Corrects or discards the run that goes on. */
export function StopwatchSheet(): JSX.Element | null {
  const { link, changes } = useSession();
  const wording = useWording();
  const task = useTask();
  const tracking = useQuery("track", {}).value;
  const stopwatch = tracking?.stopwatch;
  const run = stopwatch?.run ?? undefined;
  const [typed = {}, setTyped] = useDraft<Partial<RunValues>>(`stopwatch-${run}`);
  if (!tracking) return null;
  if (!stopwatch?.start) {
    return task.isBusy ? null : <Sheet title="Correct the stopwatch">No time is being tracked.</Sheet>;
  }

  const values = {
    start: wording.local(stopwatch.start),
    note: stopwatch.note ?? "",
    tags: stopwatch.tags?.join(", ") ?? "",
    ...typed,
  };
  const bind = (name: keyof typeof values): { value: string; onChange: (value: string) => void } => ({
    value: values[name] ?? "",
    onChange: (value) => setTyped({ ...typed, [name]: value }),
  });

  async function save(): Promise<void> {
    const fields = definedIn({ start: typed.start, run });
    const action = await parseAction(link, { as: "action", text: "track.update", fields });
    const activity = { note: typed.note, ...tagChanges(stopwatch?.tags ?? [], typed.tags) };
    await changes.make({ ...action, ...activity } as Action, "Corrected the stopwatch.");
    setTyped(undefined);
  }

  async function discard(): Promise<void> {
    await changes.make({ action: "reset", timer: "track", run }, "Discarded the run.");
    setTyped(undefined);
  }

  const buttons = (
    <button type="button" className="quiet danger" onClick={() => runAndClose(task, discard)}>
      Discard the run
    </button>
  );
  return (
    <Sheet title="Correct the stopwatch">
      <Form task={task} onSubmit={save} buttons={buttons}>
        <Field label="Label" {...bind("note")} />
        <Field label="Tags, with commas" {...bind("tags")} />
        <Field label="Start" type="datetime-local" required {...bind("start")} />
      </Form>
    </Sheet>
  );
}
