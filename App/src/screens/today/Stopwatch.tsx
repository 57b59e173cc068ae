import { IconButton } from "../../components/Icon";
import { Card } from "../../components/Layout";
import { TypedLine } from "../../components/TypedLine";
import type { Actions, GoalTimer } from "../../daemon/schema";
import { elapsedOf, shortStopwatch, span } from "../../format/lengths";
import { everySecond, useNow } from "../../state/clock";
import { useQuery } from "../../state/query";
import { goTo, openSheet } from "../../state/route";
import { useSession } from "../../state/session";
import { ActivityText } from "../history/RunList";

/** The run that goes on, or the latest to go on with, and a box to start another. */
export function Stopwatch(): JSX.Element {
  const { changes } = useSession();
  const { stopwatch, last, secondsToday = 0 } = useQuery("track", {}).value ?? {};
  const total = secondsToday > 0 && (
    <button type="button" className="quiet" onClick={() => goTo("history", { view: "time" })}>
      {span(secondsToday)} today
    </button>
  );
  return (
    <Card title="Stopwatch" aside={total}>
      {stopwatch && <RunningRow stopwatch={stopwatch} />}
      {!stopwatch && last && (
        <div className="row">
          <div className="row-main">
            <ActivityText activity={last} remark="Latest" />
          </div>
          <IconButton
            icon="play"
            label="Continue the latest run"
            onClick={() => changes.attempt({ action: "track.continue", id: last.id }, "Tracking again.")}
          />
        </div>
      )}
      <TypedLine
        label="What to track"
        placeholder="What are you working on?"
        draft="track"
        grammar={{ as: "track" }}
        button="Track"
        done="Tracked."
        help={
          <>
            <code>+acme</code> is a tag. Begin with <code>9:15</code> or <code>9:15 to 10:00</code> for
            earlier work.
          </>
        }
      />
    </Card>
  );
}

function RunningRow({ stopwatch }: { stopwatch: GoalTimer }): JSX.Element {
  const { changes } = useSession();
  const elapsed = elapsedOf(stopwatch, useNow(everySecond));
  const run = stopwatch.run ?? undefined;
  return (
    <div className="row">
      <div className="row-main">
        <ActivityText activity={stopwatch} remark={shortStopwatch(elapsed)} />
      </div>
      <IconButton icon="edit" label="Correct the stopwatch" onClick={() => openSheet("stopwatch")} />
      <IconButton
        icon="stop"
        label="Stop the stopwatch"
        onClick={() => changes.attempt({ action: "finish", timer: "track", run }, "Stopwatch stopped.")}
      />
    </div>
  );
}

const sleepAnswers: [Actions["track.keep"]["keep"], string][] = [
  ["all", "Keep it"],
  ["awake", "Leave it out"],
  ["before", "End the run there"],
];

/** Asks what to keep of a run that went on while the machine slept. */
export function SleepQuestion({ message }: { message: string }): JSX.Element {
  const { changes } = useSession();
  return (
    <div className="banner question">
      <span className="user-text">{message}</span>
      <div className="buttons leading">
        {sleepAnswers.map(([keep, label]) => (
          <button
            key={keep}
            type="button"
            onClick={() => changes.attempt({ action: "track.keep", keep }, "Noted what to keep.")}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
