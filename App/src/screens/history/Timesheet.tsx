import { Choices, chosenAmong, Pager } from "../../components/Controls";
import { Card, Empty, Refused } from "../../components/Layout";
import type { Fast, Results } from "../../daemon/schema";
import { addDays, dayOfMonth, rangeText, weekdayName } from "../../format/days";
import { span } from "../../format/lengths";
import { capitalized } from "../../format/text";
import { useQuery } from "../../state/query";
import { setOptions, useRoute } from "../../state/route";
import { useWording } from "../../state/session";
import { RunList } from "./RunList";

type Sheet = Results["timesheet"];

const groupings = [
  ["label", "By label"],
  ["tag", "By tag"],
  ["day", "By day"],
] as const;

/** A week of tracked time and pomodoros, with the runs to correct. */
export function Timesheet(): JSX.Element {
  const wording = useWording();
  const { options } = useRoute();
  const by = chosenAmong(groupings, options.by, "label");
  const { value: sheet, error } = useQuery("timesheet", { to: options.day, by: by === "day" ? "label" : by });
  const days = sheet && { from: sheet.from, to: sheet.to };
  const history = useQuery("history", days && { timer: "track", ...days }).value ?? [];
  if (!sheet) return <Refused message={error} />;

  const runs = history.filter((run) => run.id !== null) as Fast[];
  return (
    <div className="columns">
      <Card>
        <Pager
          title={rangeText(sheet.from, sheet.to)}
          onEarlier={() => setOptions({ day: addDays(sheet.from, -1) })}
          onLater={sheet.to < wording.today ? () => setOptions({ day: addDays(sheet.to, 7) }) : undefined}
        />
        {sheet.rows.length === 0 ? (
          <Empty icon="today" title="No time was tracked in this week" />
        ) : (
          <>
            <Choices
              label="Rows"
              choices={groupings}
              chosen={by}
              onChoose={(next) => setOptions({ by: next })}
            />
            <Totals title={by} rows={rowsOf(sheet, by)} total={sheet.totalSeconds} />
          </>
        )}
        {by === "tag" && <p className="soft">A run counts for each of its tags, but once in the total.</p>}
      </Card>
      {runs.length > 0 && (
        <Card title="Runs">
          <RunList runs={runs.reverse()} />
        </Card>
      )}
    </div>
  );
}

function rowsOf(sheet: Sheet, by: "label" | "tag" | "day"): [name: string, seconds: number][] {
  if (by === "day")
    return sheet.days.map(({ day, seconds }) => [`${weekdayName(day)} ${dayOfMonth(day)}`, seconds]);
  return sheet.labels.map(({ label, seconds }) => [label ?? `No ${by}`, seconds]);
}

interface TotalsProps {
  title: string;
  rows: [name: string, seconds: number][];
  total: number;
}

function Totals({ title, rows, total }: TotalsProps): JSX.Element {
  return (
    <table className="totals">
      <thead>
        <tr>
          <th>{capitalized(title)}</th>
          <th>Time</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, seconds]) => (
          <tr key={name}>
            <td className="user-text">{name}</td>
            <td>{span(seconds)}</td>
          </tr>
        ))}
        <tr className="strong">
          <td>Total</td>
          <td>{span(total)}</td>
        </tr>
      </tbody>
    </table>
  );
}
