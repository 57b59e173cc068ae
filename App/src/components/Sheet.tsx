import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { messageOf } from "../daemon/link";
import { closeSheet } from "../state/route";
import type { Task } from "../state/task";
import { IconButton } from "./Icon";
import { Refused } from "./Layout";

interface SheetProps {
  title: string;
  children: ReactNode;
}

/** A dialog over the screen. Closing it keeps what has been typed in it. */
export function Sheet({ title, children }: SheetProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleID = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // The focus is on the title, where Enter does nothing, unless the sheet is only for typing.
    element?.querySelector<HTMLElement>(".typed input, .search input")?.focus();
    // That gives the focus back to the button which opened it.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className="sheet"
      aria-labelledby={titleID}
      onCancel={closeSheet}
      onPointerDown={(event) => {
        const isOnBackdrop = event.target === dialog.current;
        if (isOnBackdrop) closeSheet();
      }}
    >
      <div className="sheet-body">
        <h2 id={titleID} tabIndex={-1}>
          {title}
        </h2>
        {children}
        <IconButton icon="close" label="Close" onClick={closeSheet} />
      </div>
    </dialog>
  );
}

interface FormProps {
  task: Task;
  submitLabel?: string;
  onSubmit: () => Promise<unknown>;
  /** Buttons that stand before the one which submits. */
  buttons?: ReactNode;
  children: ReactNode;
}

/** A sheet's form, which shows a refusal above its buttons. */
export function Form({ task, submitLabel = "Save", onSubmit, buttons, children }: FormProps): JSX.Element {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void runAndClose(task, onSubmit);
      }}
    >
      {children}
      <Refused message={task.error ? messageOf(task.error) : undefined} />
      <div className="buttons">
        {buttons}
        <button type="submit" className="primary">
          {task.isBusy ? "Saving…" : submitLabel}
        </button>
      </div>
    </form>
  );
}

/** The sheet stays open if the work fails. */
export function runAndClose(task: Task, work: () => Promise<unknown>): Promise<void> {
  return task.run(async () => {
    await work();
    closeSheet();
  });
}
