import { type ChangeEvent, type KeyboardEvent, type ReactNode, useId } from "react";
import { type Action, messageOf, parseAction } from "../daemon/link";
import type { Queries } from "../daemon/schema";
import { useDraft } from "../state/drafts";
import { useQuery } from "../state/query";
import { useSession } from "../state/session";
import { useTask } from "../state/task";
import { Refused } from "./Layout";

interface TypedLineProps {
  label: string;
  placeholder: string;
  /** The name of its draft. */
  draft: string;
  /** How the daemon is to read the words. */
  grammar: Pick<Queries["parse"], "as" | "fields" | "id">;
  button?: string;
  /** What the page says once the change is made. */
  done: string;
  onDone?: (action: Action) => void;
  /** Stands under the box while it is empty. */
  help: ReactNode;
  /** Enter then breaks the line, and Ctrl+Enter submits. */
  isMultiline?: boolean;
}

/** A box for words as `ctl` takes them, with a preview of what the daemon makes of them. */
export function TypedLine(props: TypedLineProps): JSX.Element {
  const { label, placeholder, draft, grammar, button = "Add", done, onDone, help, isMultiline } = props;
  const { link, changes } = useSession();
  const [text = "", setText] = useDraft<string>(draft);
  const task = useTask();
  const previewID = useId();
  const words = text.trim() === "" ? undefined : { ...grammar, text };
  const preview = useQuery("parse", words);

  function submit(): void {
    if (!words) return;
    void task.run(async () => {
      // The last text's notice must not pass for this one's.
      changes.notice.set(undefined);
      const action = await parseAction(link, words);
      await changes.make(action, done);
      setText(undefined);
      onDone?.(action);
    });
  }

  function submitOnControlEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
  }

  const box = {
    "aria-label": label,
    "aria-describedby": previewID,
    autoComplete: "off",
    dir: "auto",
    placeholder,
    value: text,
    // The text stays until it is stored, and must not change meanwhile.
    readOnly: task.isBusy,
    onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      task.clearError();
      setText(event.target.value || undefined);
    },
  };
  const understood = preview.value && [preview.value.summary, ...(preview.value.remarks ?? [])].join(" ");

  return (
    <form
      className={isMultiline ? "typed multiline" : "typed"}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {isMultiline ? <textarea {...box} rows={3} onKeyDown={submitOnControlEnter} /> : <input {...box} />}
      <button type="submit" className="primary">
        {button}
      </button>
      <div id={previewID} className={understood ? "preview understood" : "preview"}>
        {task.error ? <Refused message={messageOf(task.error)} /> : (understood ?? preview.error ?? help)}
      </div>
    </form>
  );
}
