import { Field } from "../../components/Controls";
import { EditSheet } from "../../components/EditSheet";
import { type Action, definedIn, isOnlyTyped, parseAction } from "../../daemon/link";
import type { Todo } from "../../daemon/schema";
import { listChanges, tagChanges } from "../../format/lists";
import { piecesOf } from "../../format/text";
import { useSession, useWording } from "../../state/session";
import { Prerequisites, TimeSpent } from "./TodoWork";

type TodoValues = Record<
  "text" | "due" | "tags" | "priority" | "repeat" | "wait" | "after" | "notes",
  string
>;

export function TodoSheet({ id }: { id: string }): JSX.Element {
  const { link } = useSession();
  const wording = useWording();

  const valuesOf = (todo: Todo): TodoValues => ({
    text: todo.text,
    due: todo.dueAt ? wording.local(todo.dueAt).replace("T", " ") : (todo.due ?? ""),
    tags: todo.tags.join(", "),
    priority: todo.priority ?? "",
    repeat: todo.repeat ?? "",
    wait: todo.wait ?? "",
    after: todo.after?.join(",") ?? "",
    notes: todo.annotations?.join("\n") ?? "",
  });

  async function update(
    { text, tags, after, notes, ...typed }: Partial<TodoValues>,
    read: Todo,
  ): Promise<Action> {
    const action = await parseAction(link, {
      as: "action",
      text: "todo.update",
      fields: definedIn({ id, ...typed }),
    });
    const [addAfter, removeAfter] = listChanges(read.after ?? [], after);
    return {
      ...action,
      text,
      annotations: notes === undefined ? undefined : piecesOf(notes, "\n"),
      ...tagChanges(read.tags, tags),
      ...(after !== undefined && { addAfter, removeAfter }),
    } as Action;
  }

  return (
    <EditSheet
      kind="todos"
      id={id}
      noun="to-do"
      valuesOf={valuesOf}
      guarded={["text", "due", "dueAt", "priority", "repeat", "wait", "annotations"]}
      update={update}
      remove={{ action: "todo.remove", id }}
    >
      {(bind, read) =>
        isOnlyTyped(read) ? (
          <Field label="To-do" required {...bind("text")} />
        ) : (
          <>
            <Field label="To-do" required rows={read.text.includes("\n") ? 3 : undefined} {...bind("text")} />
            <TimeSpent id={id} />
            <div className="pair">
              <Field label="Due" placeholder="fri 17:00" {...bind("due")} />
              <Field label="Repeats" placeholder="weekly" {...bind("repeat")} />
              <Field label="Hidden until" placeholder="monday" {...bind("wait")} />
              <Field label="Priority" placeholder="A to Z" {...bind("priority")} />
            </div>
            <Field label="Tags, with commas" {...bind("tags")} />
            <Prerequisites id={id} {...bind("after")} />
            <Field label="Notes, one a line" rows={2} {...bind("notes")} />
          </>
        )
      }
    </EditSheet>
  );
}
