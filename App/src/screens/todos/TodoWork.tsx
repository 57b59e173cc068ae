import { useId } from "react";
import { IconButton } from "../../components/Icon";
import { type Action, isOnlyTyped } from "../../daemon/link";
import { span } from "../../format/lengths";
import { piecesOf } from "../../format/text";
import { useQuery } from "../../state/query";
import { closeSheet } from "../../state/route";
import { useSession } from "../../state/session";

/** More than anyone would pick from. */
const mostOffered = 500;

/** The time that has been spent on a to-do, with the buttons that add to it. */
export function TimeSpent({ id }: { id: string }): JSX.Element | null {
  const { changes, isPhone } = useSession();
  const todo = useQuery("todo", isPhone ? undefined : { id }).value;
  if (!todo) return null;

  const button = (label: string, action: Action, done: string): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        closeSheet();
        void changes.attempt(action, done);
      }}
    >
      {label}
    </button>
  );
  const { run, secondsSpent, completed } = todo;
  return (
    <div className="buttons leading">
      {run && button("Stop tracking", { action: "finish", timer: "track", run }, "Stopwatch stopped.")}
      {!run && !completed && button("Track time", { action: "track.start", todo: id }, "Stopwatch started.")}
      {!completed && button("Pomodoro", { action: "pomodoro.start", todo: id }, "Pomodoro started.")}
      {secondsSpent && <span className="soft">{span(secondsSpent)} spent</span>}
    </div>
  );
}

interface PrerequisitesProps {
  id: string;
  /** The ids of the to-dos that it comes after, with commas. */
  value: string;
  onChange: (value: string) => void;
}

/** The open to-dos that one comes after, and a list to pick another from. */
export function Prerequisites({ id, value, onChange }: PrerequisitesProps): JSX.Element | null {
  const selectID = useId();
  const ids = piecesOf(value, ",");
  const open = useQuery("todos", { filter: "active", waiting: "included", limit: mostOffered }).value ?? [];
  const others = open.filter((todo) => todo.id !== id && !isOnlyTyped(todo));
  if (others.length === 0) return null;

  return (
    <div className="field">
      <label htmlFor={selectID}>Comes after</label>
      <ul className="rows">
        {others
          .filter((todo) => ids.includes(todo.id))
          .map((todo) => (
            <li key={todo.id} className="row">
              <span className="row-main user-text">{todo.text}</span>
              <IconButton
                icon="close"
                label={`No longer after ${todo.text}`}
                onClick={() => onChange(ids.filter((other) => other !== todo.id).join(","))}
              />
            </li>
          ))}
      </ul>
      <select id={selectID} value="" onChange={(event) => onChange([...ids, event.target.value].join(","))}>
        <option value="">Choose a to-do</option>
        {others
          .filter((todo) => !ids.includes(todo.id))
          .map((todo) => (
            <option key={todo.id} value={todo.id}>
              {todo.text}
            </option>
          ))}
      </select>
    </div>
  );
}
