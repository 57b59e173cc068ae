import { type ReactNode, useState } from "react";
import { Field } from "../../components/Controls";
import { Form, runAndClose, Sheet } from "../../components/Sheet";
import { parseAction } from "../../daemon/link";
import { hour, instantAt, minute, secondsOf, span } from "../../format/lengths";
import { everyMinute, useNow } from "../../state/clock";
import { useQuery } from "../../state/query";
import { useSession, useWording } from "../../state/session";
import { type Task, useTask } from "../../state/task";
import { useLastFast } from "./FastCard";

const shifts = [-2 * hour, -hour, -30 * minute, -15 * minute, 15 * minute, 30 * minute, hour, 2 * hour];

export function StartSheet(): JSX.Element | null {
  const { link, changes } = useSession();
  const task = useTask();
  const status = useQuery("status", {}).value;
  if (!status) return null;
  const { start, run } = status;
  const title = "When did the fast start?";
  if (!start || !run) {
    return (
      <Sheet title={title}>
        <p>No fast is running.</p>
      </Sheet>
    );
  }

  const correct = async (time: string): Promise<void> => {
    const action = await parseAction(link, { as: "action", text: "adjust", fields: { start: time, run } });
    await changes.make(action, "Corrected the start.");
  };
  const discard = (): Promise<void> => changes.make({ action: "reset", run }, "Discarded the fast.");
  return (
    <Sheet title={title}>
      <TimeForm task={task} time={start} offset={status.startOffset ?? 0} correct={correct}>
        {status.phase === "running" && (
          <button type="button" className="quiet danger" onClick={() => runAndClose(task, discard)}>
            Discard this fast
          </button>
        )}
      </TimeForm>
    </Sheet>
  );
}

export function EndSheet(): JSX.Element | null {
  const { link, changes } = useSession();
  const task = useTask();
  const fast = useLastFast(true);
  if (!fast) return null;

  const correct = async (time: string): Promise<void> => {
    const action = await parseAction(link, { as: "history", id: fast.id, fields: { end: time } });
    await changes.make(action, "Corrected the end.");
  };
  const remove = (): Promise<void> =>
    changes.make({ action: "history.remove", id: fast.id }, "Removed the fast.");
  return (
    <Sheet title="When did the fast end?">
      <TimeForm task={task} time={fast.end} offset={fast.endOffset} correct={correct}>
        <button type="button" className="quiet danger" onClick={() => runAndClose(task, remove)}>
          Remove this fast
        </button>
      </TimeForm>
    </Sheet>
  );
}

interface TimeFormProps {
  task: Task;
  time: string;
  offset: number;
  /** Takes a time as it could be typed. */
  correct: (time: string) => Promise<void>;
  /** More buttons. */
  children: ReactNode;
}

/** Times around the present one, each a single tap, and a field for any other. */
function TimeForm({ task, time, offset, correct, children }: TimeFormProps): JSX.Element {
  const wording = useWording();
  const now = useNow(everyMinute);
  const [typed, setTyped] = useState<string>();
  const mark = wording.foreignOffset(time, offset);
  const place = mark ? offset : undefined;

  async function save(): Promise<void> {
    if (typed !== undefined) await correct(typed + mark);
  }

  return (
    <Form task={task} onSubmit={save} buttons={children}>
      <div className="presets">
        {shifts.map((shift) => {
          const seconds = secondsOf(time) + shift;
          const shifted = instantAt(seconds);
          const exact = mark ? wording.local(shifted, offset) + mark : shifted;
          return (
            <button
              key={shift}
              type="button"
              disabled={seconds > now}
              onClick={() => runAndClose(task, () => correct(exact))}
            >
              <span className="strong">{wording.timeOfDay(wording.local(shifted, place).slice(11))}</span>
              <span className="soft">
                {shift < 0 ? "−" : "+"}
                {span(Math.abs(shift))}
              </span>
            </button>
          );
        })}
      </div>
      <Field
        label={`Or exactly${mark && `, at UTC${mark}`}`}
        type="datetime-local"
        required
        value={typed ?? wording.local(time, offset)}
        onChange={setTyped}
      />
    </Form>
  );
}
