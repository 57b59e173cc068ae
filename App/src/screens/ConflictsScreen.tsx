import { useState } from "react";
import { Field, onSingleClick } from "../components/Controls";
import { Card, Empty, Refused, Screen } from "../components/Layout";
import { Form } from "../components/Sheet";
import { parseAction } from "../daemon/link";
import type { Actions, Results } from "../daemon/schema";
import { capitalized, dotted } from "../format/text";
import { useQuery } from "../state/query";
import { useSession, useWording } from "../state/session";
import { useTask } from "../state/task";

type Conflict = Results["sync.conflicts"][number];

interface Props {
  conflict: Conflict;
}

const titles: Record<Conflict["reason"], string> = {
  edited: "Changed on two machines",
  deleted: "Changed on one machine, and removed on another",
  overlap: "Two fasts overlap",
  unfinished: "A fast has no end, and a later one was started elsewhere",
};

const nouns: Record<string, string> = {
  history: "a fast",
  todos: "a to-do",
  entries: "a journal entry",
  measurements: "a reading",
};

const settled = "Settled.";

/** What sync could not settle by itself. Both versions are kept until the user has chosen. */
export function ConflictsScreen(): JSX.Element {
  const { value: conflicts, error } = useQuery("sync.conflicts", {});
  return (
    <Screen title="Conflicts">
      <div className="stack narrow">
        <Refused message={error} />
        {conflicts?.length === 0 && (
          <Card>
            <Empty icon="check" title="All settled" />
          </Card>
        )}
        {conflicts?.map((conflict) => (
          <Card key={conflict.id} title={titles[conflict.reason]}>
            <Subject conflict={conflict} />
            {conflict.reason === "unfinished" ? (
              <Unfinished conflict={conflict} />
            ) : (
              <Versions conflict={conflict} />
            )}
          </Card>
        ))}
      </div>
    </Screen>
  );
}

function Subject({ conflict: { kind, field, label, reason } }: Props): JSX.Element | null {
  if (reason === "overlap" || reason === "unfinished") return null;
  const noun = nouns[kind] ?? "a record";
  const isPart = field !== null && field !== "text";
  return (
    <p className="soft user-text">{dotted(capitalized(isPart ? `the ${field} of ${noun}` : noun), label)}</p>
  );
}

interface KeepButtonProps extends Props {
  version: Actions["sync.keep"]["version"];
  children: string;
}

/** A choice that changes no record is no undo step, so dropping the other version is asked twice. */
function KeepButton({ conflict, version, children }: KeepButtonProps): JSX.Element {
  const { changes } = useSession();
  const [isAsking, setAsking] = useState(false);
  const action = { action: "sync.keep", id: conflict.id, version } as const;

  function keep(): void {
    if (version === "current" && !isAsking) setAsking(true);
    else if (version === "current" || version === "both") void changes.attemptForGood(action, settled);
    else void changes.attempt(action, settled);
  }

  return (
    <button type="button" onClick={onSingleClick(keep)} onBlur={() => setAsking(false)}>
      {isAsking ? "Drop the other for good?" : children}
    </button>
  );
}

function Versions({ conflict }: Props): JSX.Element {
  const wording = useWording();
  const isOverlap = conflict.reason === "overlap";
  const isRemoval = (shown: Conflict["current"]): boolean =>
    conflict.reason === "deleted" && shown.text === null;
  const sides = [
    { shown: conflict.current, version: isOverlap ? "earlier" : "current" },
    { shown: conflict.other, version: isOverlap ? "later" : "other" },
  ] as const;
  return (
    <>
      <div className="versions">
        {sides.map(({ shown, version }) => (
          <div key={version} className="version">
            <p className="soft">{dotted(shown.machine, shown.at && wording.time(shown.at))}</p>
            <p className="user-text">{shown.text ?? (isRemoval(shown) ? "(removed)" : "(nothing)")}</p>
            <KeepButton conflict={conflict} version={version}>
              {isRemoval(shown) ? "Keep it removed" : `Keep the ${version} one`}
            </KeepButton>
          </div>
        ))}
      </div>
      {isOverlap && (
        <KeepButton conflict={conflict} version="both">
          Keep both
        </KeepButton>
      )}
    </>
  );
}

function Unfinished({ conflict }: Props): JSX.Element {
  const { link, changes } = useSession();
  const wording = useWording();
  const task = useTask();
  const [end, setEnd] = useState(conflict.other.start ? wording.local(conflict.other.start) : "");

  async function keep(): Promise<void> {
    const fields = { id: conflict.id, version: "other", end };
    await changes.make(await parseAction(link, { as: "action", text: "sync.keep", fields }), settled);
  }

  const drop = (
    <KeepButton conflict={conflict} version="current">
      Drop it
    </KeepButton>
  );
  return (
    <Form task={task} submitLabel="Keep it" onSubmit={keep} buttons={drop}>
      <p className="user-text">{conflict.other.text}</p>
      <Field label="When it ended" type="datetime-local" required value={end} onChange={setEnd} />
    </Form>
  );
}
