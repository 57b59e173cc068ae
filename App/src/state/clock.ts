import { useEffect, useState } from "react";

export const everySecond = 1000;
export const everyMinute = 60_000;

/** Calls `tick` at each full period, and when the page comes into view. A hidden page has no timer. */
export function onTick(period: number, tick: () => void): () => void {
  let timer: number | undefined;
  const schedule = (): void => {
    clearTimeout(timer);
    if (!document.hidden) timer = setTimeout(run, period - (Date.now() % period));
  };
  const run = (): void => {
    if (!document.hidden) tick();
    schedule();
  };
  schedule();
  document.addEventListener("visibilitychange", run);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", run);
  };
}

/** The time in seconds since 1970. The component is drawn again once in each period. */
export function useNow(period: number): number {
  const [, setTicks] = useState(0);
  useEffect(() => onTick(period, () => setTicks((ticks) => ticks + 1)), [period]);
  return Math.floor(Date.now() / 1000);
}
