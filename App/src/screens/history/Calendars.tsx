import { Icon } from "../../components/Icon";
import type { CalendarDay } from "../../daemon/schema";
import {
  addDays,
  type Day,
  dayOfMonth,
  monthName,
  shortMonthName,
  weekday,
  weekdayNames,
} from "../../format/days";
import { hour, lengthOf, span } from "../../format/lengths";
import { counted, dotted } from "../../format/text";
import { openSheet, setOptions } from "../../state/route";
import { useWording } from "../../state/session";

type Shade = CalendarDay["shade"];

const shadeNames = ["under 12h", "12h", "16h", "20h+"];

const outcomeNames: Record<NonNullable<CalendarDay["outcome"]>, string | undefined> = {
  kept: "kept",
  rest: "rest day",
  running: "under way",
  open: "planned",
  notKept: undefined,
};

interface DayGridProps {
  /** Whole weeks, of which those outside `from` and `to` are drawn smaller. */
  days: CalendarDay[];
  from: Day;
  to: Day;
  today: Day;
}

/** A day with a fast opens its longest, and a past one without offers to add one. */
export function DayGrid({ days, from, to, today }: DayGridProps): JSX.Element {
  return (
    <>
      <div className="days">
        {weekdayNames.map((name) => (
          <span key={name} className="weekday" aria-hidden="true">
            {name}
          </span>
        ))}
        {days.map((entry) => (
          <DayCell
            key={entry.day}
            entry={entry}
            today={today}
            isOutside={entry.day < from || entry.day > to}
          />
        ))}
      </div>
      <ShadeLegend />
    </>
  );
}

function DayCell({
  entry,
  today,
  isOutside,
}: {
  entry: CalendarDay;
  today: Day;
  isOutside: boolean;
}): JSX.Element {
  const wording = useWording();
  const { day, shade, outcome, plan } = entry;
  const [fast] = [...entry.fasts].sort((first, second) => lengthOf(second) - lengthOf(first));
  const others = entry.fasts.length - 1;
  const isFree = day <= today && shade === null && outcome !== "running";

  let caption = "";
  if (outcome === "rest") caption = "rest";
  if ((outcome === "open" || outcome === "running") && plan?.goal)
    caption = `${Math.floor(plan.goal / hour)}h`;
  if (shade !== null) caption = "···";
  if (fast) caption = `${Math.floor(lengthOf(fast) / hour)}h${others > 0 ? `+${others}` : ""}`;

  const isMet = entry.metGoal !== undefined;
  const length = fast
    ? dotted(span(lengthOf(fast)), others > 0 && `${others} more`, isMet && "goal met")
    : shade !== null && "within a longer fast";
  const label = dotted(wording.date(day), length, outcome && outcomeNames[outcome], isFree && "add one");
  return (
    <button
      type="button"
      className={["day", shadeClass(shade), outcome, isOutside && "outside"].filter(Boolean).join(" ")}
      aria-label={label}
      aria-current={day === today ? "date" : undefined}
      title={label}
      disabled={!fast && !isFree}
      onClick={() => (fast ? openSheet("fast", fast.id) : openSheet("new-fast", day))}
    >
      <span>{dayOfMonth(day)}</span>
      <small>
        {isMet && others === 0 && <Icon name="check" />}
        {caption}
      </small>
    </button>
  );
}

/** Twelve small months, each of which opens itself. */
export function YearGrid({ from, shades }: { from: Day; shades: Shade[] }): JSX.Element {
  const days = shades.map((shade, offset) => ({ day: addDays(from, offset), shade }));
  const firsts = days.map(({ day }) => day).filter((day) => dayOfMonth(day) === 1);
  return (
    <>
      <div className="months">
        {firsts.map((first) => {
          const month = days.filter(({ day }) => monthName(day) === monthName(first));
          const fasted = month.filter(({ shade }) => shade !== null).length;
          return (
            <button
              key={first}
              type="button"
              className="month"
              aria-label={`${monthName(first)}, ${counted(fasted, "day")} with a fast`}
              onClick={() => setOptions({ range: "month", day: first })}
            >
              {shortMonthName(first)}
              <span className="dots">
                {month.map(({ day, shade }) => (
                  <span key={day} className={shadeClass(shade)} style={{ gridColumn: weekday(day) + 1 }} />
                ))}
              </span>
            </button>
          );
        })}
      </div>
      <ShadeLegend />
    </>
  );
}

function ShadeLegend(): JSX.Element {
  return (
    <p className="legend">
      {shadeNames.map((name, shade) => (
        <span key={name} className={`key shade-${shade}`}>
          {name}
        </span>
      ))}
    </p>
  );
}

function shadeClass(shade: Shade): string | undefined {
  return shade === null ? undefined : `shade-${shade}`;
}
