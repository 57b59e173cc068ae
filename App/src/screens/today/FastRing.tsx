import { secondsPerDay } from "../../format/days";
import { elapsedOf, secondsOf, span, spanLeft, stopwatch } from "../../format/lengths";
import { counted } from "../../format/text";
import { everySecond, useNow } from "../../state/clock";
import { useWording } from "../../state/session";
import { Ring } from "./Ring";
import type { Today } from "./TodayScreen";

interface Props {
  status: Today["status"];
}

/** From then on, the time since the last fast is told in days. */
const longWait = 2 * secondsPerDay;

export function FastingRing({ status }: Props): JSX.Element {
  const elapsed = elapsedOf(status, useNow(everySecond));
  const left = status.goal - elapsed;
  const percent = Math.floor((100 * elapsed) / status.goal);
  return (
    <Ring look={left > 0 ? "fasting" : "reached"} progress={elapsed / status.goal}>
      <p className="ring-title">{left > 0 ? "Fasting" : "Goal reached"}</p>
      <p className="ring-time" role="timer" aria-label="Time elapsed">
        {stopwatch(elapsed)}
      </p>
      <p className="soft">
        {left > 0 ? `${percent}% · ${spanLeft(left)} to go` : `${span(-left)} past the goal`}
      </p>
    </Ring>
  );
}

export function BetweenFastsRing({ status }: Props): JSX.Element {
  const wording = useWording();
  const now = useNow(everySecond);
  const { lastEnd, windowEnd } = status;
  const since = lastEnd ? Math.max(0, now - secondsOf(lastEnd)) : 0;
  const left = windowEnd ? secondsOf(windowEnd) - now : 0;
  const isEating = left > 0 && !status.plan?.rest;

  let title = status.plan?.rest ? "Rest day" : "Not fasting";
  let caption = lastEnd ? "since the last fast" : "Start whenever you like";
  if (isEating) {
    title = "Eating window";
    caption = `${spanLeft(left)} left`;
  }
  return (
    <Ring look={isEating ? "eating" : "idle"} progress={isEating ? since / (since + left) : 0}>
      <p className="ring-title">{title}</p>
      <p className="ring-time" role="timer" aria-label="Time since the last fast">
        {since < longWait ? stopwatch(since) : counted(Math.floor(since / secondsPerDay), "day")}
      </p>
      <p className="soft">{caption}</p>
      {isEating && windowEnd && <p className="soft">until {wording.time(windowEnd)}</p>}
    </Ring>
  );
}
