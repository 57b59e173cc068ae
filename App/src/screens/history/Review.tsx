import { Pager } from "../../components/Controls";
import { Icon } from "../../components/Icon";
import { Card, Figures, Refused } from "../../components/Layout";
import type { CalendarDay, Results } from "../../daemon/schema";
import { addDays, dayOfMonth, rangeText, weekdayName } from "../../format/days";
import { lengthOf, span } from "../../format/lengths";
import { amountText, capitalized, counted, daysKept } from "../../format/text";
import { useQuery } from "../../state/query";
import { setOptions, useRoute } from "../../state/route";
import { useWording } from "../../state/session";
import { EntryList } from "../journal/EntryList";
import { TodoList } from "../todos/TodoList";

interface Props {
  review: Results["review"];
}

/** One week on a page. It says what happened, and judges nothing. */
export function Review(): JSX.Element {
  const wording = useWording();
  const { value: review, error } = useQuery("review", { to: useRoute().options.day });
  if (!review) return <Refused message={error} />;

  const isPast = review.to < wording.today;
  return (
    <div className="columns">
      <div className="stack">
        <Card>
          <Pager
            title={rangeText(review.from, review.to)}
            onEarlier={() => setOptions({ day: addDays(review.from, -1) })}
            onLater={isPast ? () => setOptions({ day: addDays(review.to, 7) }) : undefined}
          />
          <Days review={review} />
        </Card>
        <Totals review={review} />
      </div>
      <div className="stack">
        {!isPast && <Outlook review={review} />}
        <Card title="Completed">
          {review.completed.length === 0 && <p className="soft">No to-do was completed in this week.</p>}
          <TodoList todos={review.completed} />
        </Card>
        <Card title="Written">
          {review.entries.length === 0 && <p className="soft">The journal has no entry in this week.</p>}
          <EntryList entries={review.entries} />
        </Card>
      </div>
    </div>
  );
}

function Days({ review }: Props): JSX.Element {
  const { days } = review.fasts;
  const hasPlan = days.some(({ outcome }) => outcome !== null);
  return (
    <table>
      <thead>
        <tr>
          <th>Day</th>
          {hasPlan && <th>Plan</th>}
          <th>Fasted</th>
        </tr>
      </thead>
      <tbody>
        {days.map((entry) => (
          <tr key={entry.day}>
            <td>
              {weekdayName(entry.day)} {dayOfMonth(entry.day)}
            </td>
            {hasPlan && (
              <td className="soft">{entry.outcome && (entry.plan?.goal ? span(entry.plan.goal) : "rest")}</td>
            )}
            <td>
              {fastedOn(entry)}{" "}
              <span className="mark">
                {(entry.outcome === "kept" || entry.metGoal) && <Icon name="check" label="goal met" />}
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function fastedOn({ fasts, outcome, shade }: CalendarDay): string {
  if (fasts.length > 0) return fasts.map((fast) => span(lengthOf(fast))).join(", ");
  if (outcome === "running") return "under way";
  return shade === null ? "–" : "in a longer fast";
}

function Totals({ review: { fasts, weight, time } }: Props): JSX.Element {
  const figures = {
    Fasts: String(fasts.count),
    "Goals met": String(fasts.goalsMet),
    "Days kept": daysKept(fasts),
    Fasted: fasts.count > 0 && span(fasts.totalSeconds),
    Streak: fasts.streak !== null && counted(fasts.streak, "day"),
    Tracked: time.count > 0 && span(time.totalSeconds),
    "Mean weight": weight && amountText(weight.average, weight.unit),
    "Its change": weight?.changeText,
  };
  return (
    <Card>
      <Figures figures={figures} />
    </Card>
  );
}

function Outlook({ review: { next } }: Props): JSX.Element | null {
  const wording = useWording();
  const { goalAt, fast, rest, due } = next;
  if (!goalAt && !fast && rest.length + due.length === 0) return null;
  return (
    <Card title="Next">
      {goalAt && <p>The running fast's goal: {wording.time(goalAt)}</p>}
      {fast && (
        <p>
          {capitalized(wording.timeOrDay(fast.start, fast.day))}: {span(fast.goal)} planned
        </p>
      )}
      {rest.map(({ from, to }) => (
        <p key={from}>Rest: {rangeText(from, to)}</p>
      ))}
      <TodoList todos={due} isOverdue={({ number }) => next.overdue.includes(number)} />
    </Card>
  );
}
