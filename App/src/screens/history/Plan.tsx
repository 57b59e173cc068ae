import { Icon, IconButton } from "../../components/Icon";
import { Card, Empty, Refused } from "../../components/Layout";
import { TypedLine } from "../../components/TypedLine";
import type { Results } from "../../daemon/schema";
import { addDays, rangeText } from "../../format/days";
import { span } from "../../format/lengths";
import { capitalized } from "../../format/text";
import { useQuery } from "../../state/query";
import { openSheet } from "../../state/route";
import { useSession, useWording } from "../../state/session";

type Week = Results["plan"]["weeks"][number];

const daysOfPastRests = 366;

/** The weekly plan, those that are to follow it, and the rest dates. */
export function Plan(): JSX.Element {
  const { changes } = useSession();
  const wording = useWording();
  const { value: plan, error } = useQuery("plan", {});
  const rests = useQuery("plan", { from: addDays(wording.today, -daysOfPastRests) }).value?.rest ?? [];
  if (!plan) return <Refused message={error} />;

  const [current, ...later] = plan.weeks;
  const hasPlan = current !== undefined && current.days.length > 0;
  const turnOff = (
    <button
      type="button"
      className="quiet"
      onClick={() => changes.attempt({ action: "plan.off" }, "The plan is off.")}
    >
      Turn off
    </button>
  );
  return (
    <div className="columns">
      <div className="stack">
        <Card title="Each week" aside={hasPlan && turnOff}>
          {hasPlan ? <Weekdays week={current} isEditable /> : <NoPlan />}
        </Card>
        {later.map((week) => (
          <Card key={week.from} title={`From ${wording.day(week.from)}`}>
            {week.days.length > 0 ? <Weekdays week={week} /> : <p className="soft">No plan.</p>}
          </Card>
        ))}
      </div>
      <Card title="Rest dates">
        <TypedLine
          label="Add rest dates"
          placeholder="dec 24 to dec 27"
          draft="rest"
          grammar={{ as: "rest" }}
          done="Changed the rest dates."
          help="For a holiday, say. They neither count nor break a streak, and may be past."
        />
        <ul className="rows">
          {[...rests].reverse().map(({ from, to }) => (
            <li key={from} className="row">
              <span className="row-main">{rangeText(from, to)}</span>
              <IconButton
                icon="close"
                label={`Remove the rest of ${rangeText(from, to)}`}
                onClick={() => changes.attempt({ action: "rest.remove", from, to }, "Removed the rest.")}
              />
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}

function NoPlan(): JSX.Element {
  return (
    <>
      <Empty icon="history" title="No plan">
        A plan gives each weekday its goal and a reminder to start, or makes it a rest day.
      </Empty>
      <button type="button" className="primary" aria-haspopup="dialog" onClick={() => openSheet("plan")}>
        Make a plan
      </button>
    </>
  );
}

function Weekdays({ week, isEditable }: { week: Week; isEditable?: boolean }): JSX.Element {
  const wording = useWording();
  return (
    <ul className="rows">
      {week.days.map(({ weekday, goal, start, coveredBy }) => (
        <li key={weekday}>
          <button
            type="button"
            className="row"
            disabled={!isEditable}
            onClick={() => openSheet("plan", weekday)}
          >
            <span className="row-main">
              <span className="strong">{capitalized(weekday)}</span>
              {coveredBy && <span className="soft">within {capitalized(coveredBy)}'s fast</span>}
            </span>
            <span className={goal === null ? "soft" : undefined}>
              {goal === null ? "Rest" : span(goal)}
              {start && ` from ${wording.timeOfDay(start)}`}
            </span>
            {isEditable && <Icon name="edit" />}
          </button>
        </li>
      ))}
    </ul>
  );
}
