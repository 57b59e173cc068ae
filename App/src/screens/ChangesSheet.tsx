import { Empty, Refused } from "../components/Layout";
import { Sheet } from "../components/Sheet";
import { capitalized } from "../format/text";
import { useQuery } from "../state/query";
import { closeSheet } from "../state/route";
import { useSession, useWording } from "../state/session";

const mostListed = 20;

/** The latest changes from any client, each of which can be taken back by itself. */
export function ChangesSheet(): JSX.Element | null {
  const { changes } = useSession();
  const wording = useWording();
  const { value: log, error } = useQuery("log", { steps: true, limit: mostListed });
  if (!log && !error) return null;
  const steps = [...(log ?? [])].reverse();

  function undo(rev: number): void {
    closeSheet();
    void changes.undo(rev);
  }

  return (
    <Sheet title="Recent changes">
      <Refused message={error} />
      {log && steps.length === 0 && <Empty icon="undo" title="Nothing recent to take back" />}
      <ul className="rows">
        {steps.map(({ rev, text, label, at }) => (
          <li key={rev} className="row">
            <span className="row-main">
              <span>{capitalized(text)}</span>
              {label && <span className="user-text strong">{label}</span>}
              <span className="soft">{wording.timeTitle(at)}</span>
            </span>
            <button type="button" className="quiet" aria-label={`Undo: ${text}`} onClick={() => undo(rev)}>
              Undo
            </button>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
