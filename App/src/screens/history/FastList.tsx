import { Icon } from "../../components/Icon";
import { SheetRow } from "../../components/SheetRow";
import type { CalendarDay, Fast } from "../../daemon/schema";
import { type Day, weekdayName } from "../../format/days";
import { lengthOf, span } from "../../format/lengths";
import { capitalized } from "../../format/text";
import { useWording } from "../../state/session";

/** The fasts of some days, the latest first. */
export function FastList({ days }: { days: CalendarDay[] }): JSX.Element {
  const rows = days.flatMap(({ day, fasts, metGoal = [] }) =>
    fasts.map((fast) => (
      <FastRow key={fast.id} day={day} fast={fast} isMet={metGoal.includes(fast.number)} />
    )),
  );
  return <ul className="rows">{rows.reverse()}</ul>;
}

function FastRow({ day, fast, isMet }: { day: Day; fast: Fast; isMet: boolean }): JSX.Element {
  const wording = useWording();
  const time = (instant: string, offset: number): string =>
    `${weekdayName(wording.dayOf(instant, offset))} ${wording.clock(instant, offset)}`;
  return (
    <SheetRow sheet="fast" id={fast.id}>
      <span className="row-main">
        <span className="strong">{capitalized(wording.day(day))}</span>
        <span className="soft">
          {time(fast.start, fast.startOffset)} – {time(fast.end, fast.endOffset)}
        </span>
        {fast.note && <span className="user-text soft">{fast.note}</span>}
      </span>
      <span className="row-end">
        <span className="strong">{span(lengthOf(fast))}</span>
        {fast.goal !== null && (
          <span className="soft">
            {isMet && <Icon name="check" label="met" />} {span(fast.goal)} goal
          </span>
        )}
      </span>
    </SheetRow>
  );
}
