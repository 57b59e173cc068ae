import { useEffect } from "react";
import { onSingleClick } from "../../components/Controls";
import { Icon } from "../../components/Icon";
import type { Action } from "../../daemon/link";
import type { Fast } from "../../daemon/schema";
import { hasPassed, lengthOf, span } from "../../format/lengths";
import { capitalized } from "../../format/text";
import { useQuery } from "../../state/query";
import { openSheet, type SheetName } from "../../state/route";
import { useSession, useWording } from "../../state/session";
import { useStore } from "../../state/store";
import { useTask } from "../../state/task";
import { BetweenFastsRing, FastingRing } from "./FastRing";
import { goalForNextStart } from "./GoalSheet";
import type { Today } from "./TodayScreen";

interface Props {
  today: Today;
}

/** The ring, the times that can be corrected, and the button that starts or ends the fast. */
export function FastCard({ today }: Props): JSX.Element {
  const { status } = today;
  const isFasting = status.phase === "running";

  // A goal that was waiting is for one start, wherever that was made.
  useEffect(() => {
    if (isFasting) goalForNextStart.set(undefined);
  }, [isFasting]);

  return (
    <section className="card fast" aria-label="The fast">
      {isFasting ? <FastingRing status={status} /> : <BetweenFastsRing status={status} />}
      {isFasting ? <RunningTimes today={today} /> : <TimesBetweenFasts today={today} />}
      <MainButton today={today} />
      {today.canShare && status.phase !== "idle" && <ShareButton today={today} />}
    </section>
  );
}

/** The last fast, for as long as there is one. */
export function useLastFast(isWanted: boolean): Fast | undefined {
  const question = { kind: "history", id: "last", of: "fast" } as const;
  return useQuery("record", isWanted ? question : undefined).value as Fast | undefined;
}

function RunningTimes({ today: { status } }: Props): JSX.Element {
  const wording = useWording();
  return (
    <div className="times">
      <Time
        sheet="start"
        name="Started"
        value={status.start && wording.timeTitle(status.start, status.startOffset ?? 0)}
      />
      <Time
        sheet="goal"
        name={`${span(status.goal)} goal`}
        value={status.goalAt && wording.timeTitle(status.goalAt)}
      />
    </div>
  );
}

function TimesBetweenFasts({ today }: Props): JSX.Element {
  const wording = useWording();
  const { lastEnd, lastEndOffset, next } = today.status;
  const last = useLastFast(lastEnd !== null);
  const goal = useStore(goalForNextStart) ?? span(today.startGoal);
  return (
    <>
      <div className="times">
        {lastEnd && (
          <Time
            sheet="end"
            name={last ? `Ended after ${span(lengthOf(last))}` : "Ended"}
            value={wording.timeTitle(lastEnd, lastEndOffset ?? 0)}
          />
        )}
        <Time sheet="goal" name="Goal" value={goal} />
      </div>
      {next && (
        <p className="soft centred">
          {hasPassed(next.start) ? "Was planned: " : "Next planned: "}
          <span className="strong">
            {capitalized(wording.timeOrDay(next.start, next.day))}, {span(next.goal)}
          </span>
        </p>
      )}
    </>
  );
}

function Time({ sheet, name, value }: { sheet: SheetName; name: string; value: string | null }): JSX.Element {
  return (
    <button type="button" className="time" aria-haspopup="dialog" onClick={() => openSheet(sheet)}>
      <Icon name="edit" />
      <span className="soft">{name}</span>
      <span className="strong">{value}</span>
    </button>
  );
}

/** It stays one element, so that the keyboard's focus stays on it. */
function MainButton({ today: { status } }: Props): JSX.Element {
  const { changes } = useSession();
  const task = useTask();
  const isFasting = status.phase === "running";

  async function start(): Promise<void> {
    const goal = goalForNextStart.value;
    const action: Action = goal === undefined ? { action: "start" } : { action: "start", goal, keep: false };
    const correct = { label: "Correct time", run: () => openSheet("start") };
    await changes.attempt(action, "Fast started.", correct);
  }

  async function end(): Promise<void> {
    const correct = { label: "Correct time", run: () => openSheet("end") };
    await changes.attempt({ action: "finish", run: status.run ?? undefined }, "Fast ended.", correct);
  }

  const isEarlyEnd = isFasting && status.stage !== "reached";
  return (
    <button
      type="button"
      className={isEarlyEnd ? "main" : "main primary"}
      onClick={onSingleClick(() => task.run(isFasting ? end : start))}
      onKeyDown={(event) => {
        // A key that is held down would start and end one fast after another.
        if (event.repeat && event.key === "Enter") event.preventDefault();
      }}
    >
      {isFasting ? "End fast" : "Start fast"}
    </button>
  );
}

function ShareButton({ today: { status } }: Props): JSX.Element {
  const { changes } = useSession();
  const labels = { notShared: "Share with friends", uploading: "Sharing…", shared: "Shared. Share again" };
  return (
    <>
      <button
        type="button"
        className="quiet"
        onClick={() => changes.attemptForGood({ action: "share" }, "Sharing the fast.")}
      >
        <Icon name="share" /> {labels[status.sharingStatus]}
      </button>
      {status.sharingError && <p className="soft centred">Not shared: {status.sharingError}</p>}
    </>
  );
}
