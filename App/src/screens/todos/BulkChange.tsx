import { useState } from "react";
import { TypedLine } from "../../components/TypedLine";
import type { Action } from "../../daemon/link";
import type { Queries } from "../../daemon/schema";
import { counted } from "../../format/text";
import { useQuery } from "../../state/query";
import { useSession } from "../../state/session";

/** Completes, edits or removes all the to-dos of a filtered list, as one step to undo. */
export function BulkChange({ question }: { question: Queries["todos"] }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const hasSeveral = useQuery("todos", { ...question, limit: 2 }).value?.length === 2;
  if (!hasSeveral) return null;
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Change all that are listed</summary>
      {isOpen && <Choices question={question} />}
    </details>
  );
}

function Choices({ question }: { question: Queries["todos"] }): JSX.Element | null {
  const { changes } = useSession();
  const ids = useQuery("todos", question).value?.map(({ id }) => id);
  if (!ids) return null;

  const todos = counted(ids.length, "to-do");
  const sending = (verb: string, action: (id: string) => Action) => (): void =>
    void changes.attempt({ batch: ids.map(action) }, `${verb} ${todos}.`);
  return (
    <div className="stack">
      <TypedLine
        label="Change them"
        placeholder="+tag -tag due:fri pri:A"
        draft="todos"
        grammar={{ as: "todo", id: ids }}
        button="Change"
        done={`Changed ${todos}.`}
        help="Tags, dates and a priority can be changed together."
      />
      <div className="buttons leading">
        <button
          type="button"
          onClick={sending("Completed", (id) => ({ action: "todo.update", id, completed: true }))}
        >
          Complete {todos}
        </button>
        <button
          type="button"
          className="quiet danger"
          onClick={sending("Removed", (id) => ({ action: "todo.remove", id }))}
        >
          Remove {todos}
        </button>
      </div>
    </div>
  );
}
