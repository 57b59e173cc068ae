import { useEffect, useState } from "react";
import { useSession } from "../state/session";
import { useStore } from "../state/store";
import { onSingleClick } from "./Controls";
import { IconButton } from "./Icon";

/** After that, a change can still be taken back under "Recent changes". */
const shownFor = 15_000;

/** Says what the last change did. An error or a remark stays until it is dismissed. */
export function Toast(): JSX.Element {
  const { changes } = useSession();
  const notice = useStore(changes.notice);
  const [isHeld, setHeld] = useState(false);

  useEffect(() => {
    if (!notice) setHeld(false);
    if (!notice || isHeld || notice.isError || notice.remarks) return undefined;
    const timer = setTimeout(() => changes.notice.set(undefined), shownFor);
    return () => clearTimeout(timer);
  }, [changes, notice, isHeld]);

  return (
    <div
      className="toast-place"
      role="status"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      {notice && (
        <div className={notice.isError ? "toast error" : "toast"}>
          <p>{[notice.text, ...(notice.remarks ?? [])].join(" ")}</p>
          {notice.offers?.map(({ label, run }) => (
            <button key={label} type="button" onClick={onSingleClick(run)}>
              {label}
            </button>
          ))}
          <IconButton icon="close" label="Dismiss" onClick={() => changes.notice.set(undefined)} />
        </div>
      )}
    </div>
  );
}
