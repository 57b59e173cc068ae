import { type ChangeEvent, useLayoutEffect, useRef, useState } from "react";
import { Unread } from "../../components/Unread";
import type { Results, Todo } from "../../daemon/schema";
import { capitalized, counted, dotted } from "../../format/text";
import { openSheet } from "../../state/route";
import { useSession, useWording } from "../../state/session";

type ListedTodo = Results["todos"][number];

interface TodoListProps {
  todos: ListedTodo[];
  isOverdue?: (todo: Todo) => boolean;
}

export function TodoList({ todos, isOverdue }: TodoListProps): JSX.Element {
  return (
    <ul className="rows">
      {todos.map((todo) => (
        <TodoRow key={todo.id} todo={todo} isOverdue={isOverdue?.(todo) ?? false} />
      ))}
    </ul>
  );
}

function TodoRow({ todo, isOverdue }: { todo: ListedTodo; isOverdue: boolean }): JSX.Element {
  const { changes } = useSession();
  const wording = useWording();
  // The tick shows at once, and lasts until the daemon's next answer replaces this record.
  const [ticked, setTicked] = useState<Todo>();
  const isDone = ticked === todo ? !todo.completed : todo.completed;
  const row = useRef<HTMLLIElement>(null);

  // A row that leaves the list hands the keyboard's focus to its neighbour.
  useLayoutEffect(() => {
    const element = row.current;
    return () => {
      if (!element?.contains(document.activeElement)) return;
      const neighbour = element.nextElementSibling ?? element.previousElementSibling;
      neighbour?.querySelector("input")?.focus({ preventScroll: true });
    };
  }, []);

  async function toggle(event: ChangeEvent): Promise<void> {
    // The second click of a double click would meet this row again, or the one that has moved up.
    const isSecondClick = (event.nativeEvent as UIEvent).detail > 1;
    if (isSecondClick || ticked === todo) return;
    setTicked(todo);
    const completed = !todo.completed;
    const isMade = await changes.attempt(
      { action: "todo.update", id: todo.id, completed },
      completed ? "Completed." : "Reopened.",
    );
    if (!isMade) setTicked(undefined);
  }

  const due = todo.due && wording.timeOrDay(todo.dueAt, todo.due);
  const details = dotted(
    !isOverdue && !todo.completed && due,
    todo.completedAt && `done ${wording.day(wording.dayOf(todo.completedAt))}`,
    todo.repeat && `repeats ${todo.repeat}`,
    todo.wait && todo.wait > wording.today && `hidden until ${wording.day(todo.wait)}`,
    todo.blockedBy && `after ${counted(todo.blockedBy.length, "other to-do")}`,
    todo.annotations && counted(todo.annotations.length, "note"),
  );
  return (
    <li ref={row} className={isDone ? "row todo done" : "row todo"}>
      <input type="checkbox" aria-label={todo.text} checked={isDone} onChange={toggle} />
      <button
        type="button"
        className="row-main"
        aria-haspopup="dialog"
        onClick={() => openSheet("todo", todo.id)}
      >
        <span className="user-text">{todo.text}</span>
        <span className="details">
          <Unread record={todo} />
          {todo.priority && <span className="chip priority">Priority {todo.priority}</span>}
          {isOverdue && <span className="overdue">Overdue since {due}</span>}
          {details && <span>{capitalized(details)}</span>}
          {todo.tags.map((tag) => (
            <bdi key={tag} className="chip">
              {tag}
            </bdi>
          ))}
        </span>
      </button>
    </li>
  );
}
