import { useState } from "react";
import { Choices, Field } from "../../components/Controls";
import { Form, Sheet } from "../../components/Sheet";
import type { Results } from "../../daemon/schema";
import { weekdays } from "../../format/days";
import { typedLength } from "../../format/lengths";
import { capitalized } from "../../format/text";
import { useQuery } from "../../state/query";
import { useSession } from "../../state/session";
import { useTask } from "../../state/task";

type PlannedDay = Results["plan"]["weeks"][number]["days"][number];
type Weekday = PlannedDay["weekday"];

const kinds = [
  ["fast", "Fast"],
  ["rest", "Rest"],
] as const;

/** `id` is the weekday to begin with. Without one, the form is for the whole week. */
export function PlanSheet({ id }: { id: string }): JSX.Element | null {
  const plan = useQuery("plan", {}).value;
  const today = useQuery("today", {}).value;
  if (!plan || !today) return null;
  return (
    <Sheet title="Plan">
      <PlanForm
        usualGoal={today.startGoal}
        planned={plan.weeks[0]?.days.find(({ weekday }) => weekday === id)}
      />
    </Sheet>
  );
}

interface PlanFormProps {
  planned: PlannedDay | undefined;
  usualGoal: number;
}

function PlanForm({ planned, usualGoal }: PlanFormProps): JSX.Element {
  const { changes } = useSession();
  const task = useTask();
  const [days, setDays] = useState<Weekday[]>(planned ? [planned.weekday] : [...weekdays]);
  const [kind, setKind] = useState<"fast" | "rest">(planned?.rest ? "rest" : "fast");
  const [goal, setGoal] = useState(typedLength(planned?.goal ?? usualGoal));
  const [start, setStart] = useState(planned?.start ?? "");
  const [from, setFrom] = useState("");

  function toggle(day: Weekday): void {
    setDays(days.includes(day) ? days.filter((other) => other !== day) : [...days, day]);
  }

  function save(): Promise<void> {
    const what = kind === "rest" ? { rest: true } : { goal, start: start || null };
    return changes.make({ action: "plan.set", days, ...what, from: from || undefined }, "Changed the plan.");
  }

  return (
    <Form task={task} onSubmit={save}>
      <fieldset className="weekdays" aria-label="Days">
        {weekdays.map((day) => (
          <button
            key={day}
            type="button"
            aria-label={capitalized(day)}
            aria-pressed={days.includes(day)}
            onClick={() => toggle(day)}
          >
            {capitalized(day.slice(0, 2))}
          </button>
        ))}
      </fieldset>
      <Choices label="Fast or rest" choices={kinds} chosen={kind} onChoose={setKind} />
      {kind === "fast" && (
        <div className="pair">
          <Field label="Goal" required value={goal} onChange={setGoal} />
          <Field label="Reminder to start" type="time" value={start} onChange={setStart} />
        </div>
      )}
      <Field label="First day, if not today" type="date" value={from} onChange={setFrom} />
    </Form>
  );
}
