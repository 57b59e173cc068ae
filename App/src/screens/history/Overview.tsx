import { FastsChart, type Trends } from "../../components/Charts";
import { Choices, chosenAmong, Pager } from "../../components/Controls";
import { Icon } from "../../components/Icon";
import { Card, Empty, Figures, Refused } from "../../components/Layout";
import { addDays, monthName, rangeText, weekday, yearOf } from "../../format/days";
import { hour, span } from "../../format/lengths";
import { counted, daysKept } from "../../format/text";
import { useQuery } from "../../state/query";
import { openSheet, setOptions, useRoute } from "../../state/route";
import { useWording } from "../../state/session";
import { DayGrid, YearGrid } from "./Calendars";
import { FastList } from "./FastList";

const ranges = [
  ["week", "Week"],
  ["month", "Month"],
  ["year", "Year"],
  ["all", "All"],
] as const;

type Range = (typeof ranges)[number][0];

/** The fasts of a week, a month, a year or all time. */
export function Overview(): JSX.Element {
  const { options } = useRoute();
  const range = chosenAmong(ranges, options.range, "month");
  return (
    <>
      <Choices
        label="Range"
        choices={ranges}
        chosen={range}
        onChoose={(next) => setOptions({ range: next })}
      />
      <Period key={range} range={range} day={options.day} />
    </>
  );
}

function Period({ range, day }: { range: Range; day: string | undefined }): JSX.Element {
  const { value: trends, error } = useQuery("trends", range === "all" ? {} : { period: range, day });
  const hasDays = range === "week" || range === "month";
  // A month's calendar shows whole weeks.
  const weeks = trends && {
    from: addDays(trends.from, -weekday(trends.from)),
    to: addDays(trends.to, 6 - weekday(trends.to)),
  };
  const days = useQuery("calendar", hasDays ? weeks : undefined).value;
  if (!trends) return <Refused message={error} />;

  const { earlier, later } = trends;
  const isEmpty = hasDays ? days?.every(({ fasts }) => fasts.length === 0) : true;
  const addButton = (
    <button type="button" className="quiet" aria-haspopup="dialog" onClick={() => openSheet("new-fast")}>
      <Icon name="add" /> Add a fast
    </button>
  );
  return (
    <div className="columns pinned">
      <Card>
        <Pager
          title={titleOf(range, trends)}
          onEarlier={earlier ? () => setOptions({ day: earlier }) : undefined}
          onLater={later ? () => setOptions({ day: later }) : undefined}
        />
        {days && <DayGrid days={days} from={trends.from} to={trends.to} today={trends.today} />}
        {trends.shades && <YearGrid from={trends.from} shades={trends.shades} />}
        {trends.periods && <YearTable years={trends.periods} />}
      </Card>
      <div className="stack">
        {trends.count > 0 && <Totals trends={trends} />}
        {trends.count > 0 && (
          <Card title="Lengths" aside={!hasDays && addButton}>
            <FastsChart key={trends.from} trends={trends} />
          </Card>
        )}
        {(hasDays || trends.count === 0) && (
          <Card title="Fasts" aside={addButton}>
            {isEmpty && <NoFasts hasOthers={earlier !== null || later !== null} />}
            <FastList days={days ?? []} />
          </Card>
        )}
      </div>
    </div>
  );
}

function titleOf(range: Range, { from, to }: Trends): string {
  const titles: Record<Range, string> = {
    week: rangeText(from, to),
    month: `${monthName(from)} ${yearOf(from)}`,
    year: yearOf(from),
    all: `Since ${monthName(from)} ${yearOf(from)}`,
  };
  return titles[range];
}

function NoFasts({ hasOthers }: { hasOthers: boolean }): JSX.Element {
  if (hasOthers) return <Empty icon="history" title="No fast in these days" />;
  return (
    <Empty icon="history" title="No fasts yet">
      Each one that you end is kept here. To bring a history from Zero or another app, run{" "}
      <code>ctl import FILE</code>.
    </Empty>
  );
}

function Totals({ trends }: { trends: Trends }): JSX.Element {
  const wording = useWording();
  const figures = {
    Fasts: trends.count.toLocaleString("en"),
    "Goals met": trends.goalsMet.toLocaleString("en"),
    "Days kept": daysKept(trends),
    Median: span(trends.medianSeconds ?? 0),
    Longest: span(trends.longestSeconds ?? 0),
    "Best streak": trends.longestStreak !== null && counted(trends.longestStreak, "day"),
    "Usual start": trends.usualStart && wording.timeOfDay(trends.usualStart),
    "Usual end": trends.usualEnd && wording.timeOfDay(trends.usualEnd),
    "In all": roughSpan(trends.totalSeconds),
  };
  return (
    <Card>
      <Figures figures={figures} />
    </Card>
  );
}

function YearTable({ years }: { years: NonNullable<Trends["periods"]> }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <th>Year</th>
          <th>Fasts</th>
          <th>Goals met</th>
          <th>In all</th>
        </tr>
      </thead>
      <tbody>
        {[...years].reverse().map(({ period, count, goalsMet, totalSeconds }) => (
          <tr key={period}>
            <td>
              <button
                type="button"
                className="quiet"
                onClick={() => setOptions({ range: "year", day: `${period}-01-01` })}
              >
                {period}
              </button>
            </td>
            <td>{count}</td>
            <td>{goalsMet}</td>
            <td>{count > 0 ? roughSpan(totalSeconds) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** From a hundred hours on, the minutes say nothing. */
function roughSpan(seconds: number): string {
  return span(seconds < 100 * hour ? seconds : seconds - (seconds % hour));
}
