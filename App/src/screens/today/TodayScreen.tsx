import { Card, Refused, Screen } from "../../components/Layout";
import type { Results } from "../../daemon/schema";
import { counted } from "../../format/text";
import { useQuery } from "../../state/query";
import { goTo } from "../../state/route";
import { useSession, useWording } from "../../state/session";
import { TodoList } from "../todos/TodoList";
import { FastCard } from "./FastCard";
import { Glance } from "./Glance";
import { SleepQuestion, Stopwatch } from "./Stopwatch";
import { Timers } from "./Timers";

export type Today = Results["today"];

/** More would push the rest of the day out of sight. */
const mostDue = 8;

export function TodayScreen(): JSX.Element {
  const wording = useWording();
  const { value: today, error } = useQuery("today", { limit: mostDue });
  return (
    <Screen title="Today" subtitle={today && wording.date(today.day)}>
      <Refused message={error} />
      {today?.problems.map((problem) => (
        <Problem key={problem.kind} problem={problem} />
      ))}
      {today && <Day today={today} />}
    </Screen>
  );
}

/** Timers that are under way stand right below the fast. Otherwise their card comes last. */
function Day({ today }: { today: Today }): JSX.Element {
  const { isPhone } = useSession();
  const { status } = today;
  const hasTimers = Boolean(status.pomodoro) || Object.keys(status.others).length > 0;
  return (
    <div className="columns">
      <div className="stack">
        <FastCard today={today} />
        {hasTimers && <Timers status={status} />}
      </div>
      <div className="stack">
        <Glance today={today} />
        <Due today={today} />
        {!isPhone && <Stopwatch />}
        {!hasTimers && !isPhone && <Timers status={status} />}
      </div>
    </div>
  );
}

function Problem({ problem }: { problem: Today["problems"][number] }): JSX.Element {
  const { changes, isPhone } = useSession();
  const hasConflicts = problem.kind === "syncConflicts";
  const sync = useQuery("sync", problem.kind === "syncFailing" && !isPhone ? {} : undefined);
  if (isPhone) return <p className="banner">{problem.message} The computer has more on that.</p>;
  if (problem.kind === "cloudFailing") return <p className="banner">{problem.message}</p>;
  if (problem.kind === "trackedSleep") return <SleepQuestion message={problem.message} />;
  return (
    <p className="banner">
      <span>
        {problem.message} {sync.value?.error}
      </span>
      {hasConflicts ? (
        <button type="button" onClick={() => goTo("conflicts")}>
          Settle
        </button>
      ) : (
        <button type="button" onClick={() => changes.attemptForGood({ action: "sync.now" }, "Syncing now.")}>
          Try again
        </button>
      )}
    </p>
  );
}

function Due({ today }: { today: Today }): JSX.Element {
  const blocked = today.dueButBlocked ?? 0;
  const more = (
    <button type="button" className="quiet" onClick={() => goTo("todos")}>
      {today.open > today.due.length ? `All ${today.open} open` : "Add"}
    </button>
  );
  return (
    <Card title="Due" aside={more}>
      {today.due.length === 0 && blocked === 0 && <p className="soft">Nothing is due today.</p>}
      <TodoList todos={today.due} isOverdue={(todo) => today.overdue.includes(todo.number)} />
      {blocked > 0 && (
        <button type="button" className="quiet more" onClick={() => goTo("todos", { list: "blocked" })}>
          {counted(blocked, "blocked to-do is", "blocked to-dos are")} due
        </button>
      )}
    </Card>
  );
}
