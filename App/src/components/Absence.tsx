import type { ReactNode } from "react";
import type { LinkStatus } from "../daemon/link";

interface Explanation {
  title: string;
  advice: ReactNode;
}

const explanations: Partial<Record<LinkStatus["phase"], Explanation>> = {
  daemonAway: {
    title: "Vigil is not running",
    advice: (
      <>
        This page goes on by itself when it is back, and keeps what you type. To start it, run{" "}
        <code>systemctl --user enable --now vigil.socket</code>
      </>
    ),
  },
  closed: {
    title: "This page has lost its connection",
    advice: (
      <>
        Open Vigil again from the launcher, or with <code>ctl app</code>. Copy anything that you type here
        from now on.
      </>
    ),
  },
  locked: {
    title: "This browser has not been let in",
    advice: (
      <>
        Open Vigil from the launcher, or with <code>ctl app</code>. For another browser,{" "}
        <code>ctl app --no-open</code> prints an address.
      </>
    ),
  },
};

interface AbsenceProps {
  phase: LinkStatus["phase"];
  /** The refusal of a daemon that is there, but cannot answer. */
  error?: string;
  isWholePage?: boolean;
}

/** Says why the daemon does not answer: as a banner, or as all there is to see. */
export function Absence({ phase, error, isWholePage }: AbsenceProps): JSX.Element | null {
  const explanation = error ? { title: "Vigil cannot read its store", advice: error } : explanations[phase];
  if (isWholePage) {
    return (
      <div className={explanation ? undefined : "after-a-moment"} role="status">
        {explanation && <img src="icon.svg" alt="" width="72" height="72" />}
        <h1>{explanation?.title ?? "Waiting for Vigil…"}</h1>
        <p>{explanation?.advice}</p>
      </div>
    );
  }
  if (!explanation) return null;
  return (
    <p className="banner absence" role="alert">
      <span>
        <strong>{explanation.title}.</strong> {explanation.advice}
      </span>
    </p>
  );
}
