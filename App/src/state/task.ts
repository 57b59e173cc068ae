import { useRef, useState } from "react";

export interface Task {
  /** Does nothing while earlier work is still running, so a second click doubles nothing. */
  run: (work: () => Promise<unknown>) => Promise<void>;
  isBusy: boolean;
  /** What the last work threw. */
  error: unknown;
  clearError: () => void;
}

/** The state of a form or a button that waits for the daemon. */
export function useTask(): Task {
  const isRunning = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await work();
    } catch (thrown) {
      setError(thrown);
    }
    isRunning.current = false;
    setBusy(false);
  }

  return { run, isBusy, error, clearError: () => setError(undefined) };
}
