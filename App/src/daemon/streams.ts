/** The data of each event. `EventSource` would do this, but it cannot send the secret in a header. */
export async function* serverSentEvents<Data>(response: Response): AsyncGenerator<Data, void, undefined> {
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    yield* events.map((event): Data => JSON.parse(event.slice("data: ".length)));
  }
}

/** Ends early if `signal` is aborted. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}

/** For a signal that has not been aborted yet. */
export function untilAborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => signal.addEventListener("abort", resolve));
}

/** If the page has this visibility, runs `work`, whose signal is aborted when that changes. */
export async function whileVisibilityIs(
  state: DocumentVisibilityState,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  if (document.visibilityState !== state) return;
  const controller = new AbortController();
  document.addEventListener("visibilitychange", () => controller.abort(), { once: true });
  await work(controller.signal);
}
