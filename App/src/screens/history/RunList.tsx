import { SheetRow } from "../../components/SheetRow";
import type { Fast } from "../../daemon/schema";
import { lengthOf, span } from "../../format/lengths";
import { useWording } from "../../state/session";

interface ActivityTextProps {
  activity: { note?: string | null; tags?: string[] };
  remark: string;
}

/** A run's label, and under it a remark and its tags. */
export function ActivityText({ activity: { note, tags = [] }, remark }: ActivityTextProps): JSX.Element {
  return (
    <>
      {(note || tags.length === 0) && <span className="user-text strong">{note ?? "No label"}</span>}
      <span className="details">
        <span className="numbers">{remark}</span>
        {tags.map((tag) => (
          <bdi key={tag} className="chip">
            {tag}
          </bdi>
        ))}
      </span>
    </>
  );
}

/** Tracked runs, each of which opens its form. */
export function RunList({ runs }: { runs: Fast[] }): JSX.Element {
  const wording = useWording();
  const times = (run: Fast): string =>
    `${wording.timeTitle(run.start, run.startOffset)} to ${wording.clock(run.end, run.endOffset)}`;
  return (
    <ul className="rows">
      {runs.map((run) => (
        <SheetRow key={run.id} sheet="run" id={run.id}>
          <span className="row-main">
            <ActivityText activity={run} remark={times(run)} />
          </span>
          <span className="row-end numbers">{span(lengthOf(run))}</span>
        </SheetRow>
      ))}
    </ul>
  );
}
