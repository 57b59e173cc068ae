import { useEffect, useState } from "react";
import { messageOf, Unreachable } from "../daemon/link";
import type { Queries, Results } from "../daemon/schema";
import { everyMinute, onTick } from "./clock";
import { useSession } from "./session";

/** Neither is there while the first answer is on its way. */
export interface Answer<Value> {
  value?: Value;
  error?: string;
}

/**
 * Asks the daemon, and again after each change and each minute. Without `values` it asks nothing.
 *
 * The last answer stays until the next has come, and while the daemon is away.
 */
export function useQuery<Name extends keyof Queries>(
  name: Name,
  values: Queries[Name] | undefined,
): Answer<Results[Name]> {
  const { link } = useSession();
  const [answer, setAnswer] = useState<Answer<Results[Name]>>({});
  const question = JSON.stringify(values);

  useEffect(() => {
    if (question === undefined) return setAnswer({});
    let isWanted = true;
    const refresh = oneAtATime(async () => {
      if (!isWanted) return;
      try {
        const value = await link.ask(name, JSON.parse(question));
        if (isWanted) setAnswer({ value });
      } catch (error) {
        if (isWanted && !(error instanceof Unreachable)) setAnswer({ error: messageOf(error) });
      }
    });
    refresh();
    const subscriptions = [link.onChange(refresh), onTick(everyMinute, refresh)];
    return () => {
      isWanted = false;
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [link, name, question]);

  return question === undefined ? {} : answer;
}

/** Calls that come while `work` runs lead to one more run, so a burst of changes costs two requests. */
function oneAtATime(work: () => Promise<void>): () => void {
  let isRunning = false;
  let isDue = false;
  return async () => {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    while (isDue) {
      isDue = false;
      await work();
    }
    isRunning = false;
  };
}
