import { useState } from "react";
import { Field } from "../../components/Controls";
import { Form, runAndClose, Sheet } from "../../components/Sheet";
import { span } from "../../format/lengths";
import { useQuery } from "../../state/query";
import { useSession } from "../../state/session";
import { Store, useStore } from "../../state/store";
import { useTask } from "../../state/task";

/** On a planned day the plan's goal stands, so another one waits here until the fast is started. */
export const goalForNextStart = new Store<string | undefined>(undefined);

const presets = [
  [12, "12:12"],
  [13, "13:11"],
  [14, "14:10"],
  [16, "16:8"],
  [18, "18:6"],
  [20, "20:4"],
  [23, "OMAD"],
  [36, "1½ days"],
] as const;

export function GoalSheet(): JSX.Element | null {
  const { link, changes } = useSession();
  const task = useTask();
  const today = useQuery("today", { limit: 0 }).value;
  const waiting = useStore(goalForNextStart);
  const [typed, setTyped] = useState("");
  if (!today) return null;

  const { status, plan } = today;
  const isFasting = status.phase === "running";
  const isPlanned = Boolean(plan?.goal);
  const current = isFasting ? span(status.goal) : (waiting ?? span(today.startGoal));

  async function choose(goal: string): Promise<void> {
    if (isFasting) {
      await changes.make(
        { action: "adjust", goal, keep: false, run: status.run ?? undefined },
        "Changed this fast's goal.",
      );
    } else if (isPlanned) {
      // What is no goal is refused now, and not at the start.
      await link.ask("parse", { as: "start", fields: { goal } });
      goalForNextStart.set(goal);
    } else {
      await changes.make({ action: "goal.set", goal }, "Changed your goal.");
      goalForNextStart.set(undefined);
    }
  }

  let scope = "It stays your goal from now on.";
  if (isPlanned) scope = "For the fast that you start here next. The plan stays as it is.";
  if (isFasting) scope = "For this fast only.";
  return (
    <Sheet title="Choose a goal">
      <Form task={task} onSubmit={() => choose(typed)}>
        <p className="soft">{scope}</p>
        <div className="presets">
          {presets.map(([hours, name]) => (
            <button
              key={hours}
              type="button"
              aria-pressed={current === `${hours}h`}
              onClick={() => runAndClose(task, () => choose(`${hours}h`))}
            >
              <span className="strong">{hours}h</span>
              <span className="soft">{name}</span>
            </button>
          ))}
        </div>
        <Field label="Or another" placeholder="17h30m" required value={typed} onChange={setTyped} />
      </Form>
    </Sheet>
  );
}
