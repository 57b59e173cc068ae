import { IconButton } from "../../components/Icon";
import { Card } from "../../components/Layout";
import { Sheet } from "../../components/Sheet";
import { TypedLine } from "../../components/TypedLine";
import type { Action } from "../../daemon/link";
import type { GoalTimer } from "../../daemon/schema";
import { elapsedOf, shortStopwatch, span } from "../../format/lengths";
import { dotted } from "../../format/text";
import { everySecond, useNow } from "../../state/clock";
import { closeSheet, openSheet } from "../../state/route";
import { useSession } from "../../state/session";
import type { Today } from "./TodayScreen";

type Status = Today["status"];
type Pomodoro = NonNullable<Status["pomodoro"]>;

const phaseNames: Record<Pomodoro["phase"], string> = {
  work: "Pomodoro",
  break: "Break",
  longBreak: "Long break",
  ready: "Pomodoro",
};

/** The pomodoro, and every other timer that is under way. */
export function Timers({ status }: { status: Status }): JSX.Element {
  const { changes } = useSession();
  const { pomodoro } = status;
  const timers = Object.entries(status.others);
  const pomodoroTimer = timers.find(([, timer]) => timer.run === pomodoro?.run)?.[1];
  return (
    <Card title="Timers">
      <ul className="rows">
        {pomodoro && <PomodoroRow pomodoro={pomodoro} timer={pomodoroTimer} />}
        {timers
          .filter(([, timer]) => timer !== pomodoroTimer)
          .map(([name, timer]) => (
            <TimerRow key={name} name={name} timer={timer} />
          ))}
      </ul>
      <div className="buttons leading">
        <button type="button" aria-haspopup="dialog" onClick={() => openSheet("timer")}>
          New timer
        </button>
        {!pomodoro && (
          <button
            type="button"
            onClick={() => changes.attempt({ action: "pomodoro.start" }, "Pomodoro started.")}
          >
            New pomodoro
          </button>
        )}
      </div>
    </Card>
  );
}

export function TimerSheet(): JSX.Element {
  return (
    <Sheet title="New timer">
      <TypedLine
        label="Name and length"
        placeholder="tea 4m"
        draft="timer"
        grammar={{ as: "timer" }}
        button="Start"
        done="Timer started."
        onDone={closeSheet}
        help="A name of one word, and a length. A timer that you have used before needs only its name."
      />
    </Sheet>
  );
}

function useSender(): (action: Action, done: string) => () => void {
  const { changes } = useSession();
  return (action, done) => () => changes.attempt(action, done);
}

function TimerRow({ name, timer }: { name: string; timer: GoalTimer }): JSX.Element {
  const sending = useSender();
  const isPaused = timer.phase === "paused";
  return (
    <li className="row">
      <Progress name={name} timer={timer} />
      <IconButton
        icon={isPaused ? "play" : "pause"}
        label={`${isPaused ? "Resume" : "Pause"} ${name}`}
        onClick={sending(
          { action: isPaused ? "resume" : "pause", timer: name },
          isPaused ? "Resumed." : "Paused.",
        )}
      />
      <IconButton
        icon="stop"
        label={`Finish ${name}`}
        onClick={sending({ action: "finish", timer: name, run: timer.run ?? undefined }, "Timer finished.")}
      />
    </li>
  );
}

function PomodoroRow({ pomodoro, timer }: { pomodoro: Pomodoro; timer: GoalTimer | undefined }): JSX.Element {
  const sending = useSender();
  const round = `round ${pomodoro.round} of ${pomodoro.rounds}`;
  const name = dotted(phaseNames[pomodoro.phase], pomodoro.label);
  const isPaused = timer?.phase === "paused";
  return (
    <li className="row">
      {timer ? (
        <>
          <Progress name={name} timer={timer} remark={round} />
          <IconButton
            icon={isPaused ? "play" : "pause"}
            label={`${isPaused ? "Resume" : "Pause"} the pomodoro`}
            onClick={sending(
              { action: isPaused ? "pomodoro.resume" : "pomodoro.pause" },
              isPaused ? "Resumed." : "Paused.",
            )}
          />
          <IconButton
            icon="skip"
            label="Skip ahead"
            onClick={sending({ action: "pomodoro.skip" }, "Skipped ahead.")}
          />
        </>
      ) : (
        <>
          <span className="row-main user-text">{dotted(name, `${round} is next`)}</span>
          <IconButton
            icon="play"
            label={`Start ${round}`}
            onClick={sending({ action: "pomodoro.start" }, "Round started.")}
          />
        </>
      )}
      <IconButton
        icon="stop"
        label="Stop the pomodoro"
        onClick={sending({ action: "pomodoro.stop" }, "Pomodoro stopped.")}
      />
    </li>
  );
}

interface ProgressProps {
  name: string;
  timer: GoalTimer;
  remark?: string;
}

function Progress({ name, timer, remark }: ProgressProps): JSX.Element {
  const elapsed = elapsedOf(timer, useNow(everySecond));
  const left = timer.goal - elapsed;
  const standing = left > 0 ? `${shortStopwatch(left)} left` : `${shortStopwatch(-left)} over`;
  return (
    <div className="row-main">
      <span className="user-text strong">{name}</span>
      <span className="soft numbers">
        {dotted(standing, remark ?? span(timer.goal), timer.phase === "paused" && "paused")}
      </span>
      <progress aria-label={name} max={timer.goal} value={elapsed} />
    </div>
  );
}
