import { instantAt, secondsOf } from "../../format/lengths";
import type { Entry } from "../kept";
import { clockDifference, dayAt, offsetIn } from "../times";
import { type Model, namesOfFast, planDayAt, type RunningFast, type ShownFast, usualGoalAt } from "./model";

/** The arguments of the actions on fasts. The page has read their times and goals already. */
interface Arguments {
  start?: string;
  end?: string;
  goal?: number | null;
  note?: string | null;
}

const fastActions = /^(start|finish|adjust|reset|goal\.set|history\..*)$/;

export function concernsFasts({ request }: Entry): boolean {
  return fastActions.test(request.action);
}

export function predictFast(model: Model, entry: Entry): void {
  const { action } = entry.request;
  const given = entry.request as Arguments;
  const running = isAboutRunning(model, entry) ? model.running : undefined;
  const finished = finishedIn(model, entry);
  model.hasOwnFasts = true;

  if (action === "goal.set") model.lastingGoal = given.goal ?? model.lastingGoal;
  if (action === "start") model.running ??= started(model, entry.id, entry.at, given.goal);
  if (action === "adjust" && running) model.running = adjusted(model, running, given);
  if (action === "finish" && running) record(model, running, entry.at);
  if ((action === "finish" || action === "reset") && running) model.running = undefined;
  if (action === "history.add" && given.start && given.end) {
    record(model, started(model, entry.id, given.start, given.goal), given.end, given.note);
  }
  if (action.startsWith("history.") && finished) model.fasts.delete(finished.number);
  if (action === "history.update" && finished) correct(model, finished, given);
}

/** For an undo of what the view shows already. */
export function takeBackFromFast(model: Model, { request, fast, at }: Entry): void {
  model.hasOwnFasts = true;
  if (request.action === "start") model.running = undefined;
  if (!fast || request.action.startsWith("history.")) return;
  const start = secondsOf(fast.start);
  const goal = fast.goal ?? model.lastingGoal;
  model.fasts.delete(start);
  model.running = { id: fast.id ?? "", start, offset: offsetIn(at), goal };
}

/** Once the daemon has started the phone's own fast, that has another id. */
function isAboutRunning({ running }: Model, { fast }: Entry): boolean {
  if (!running || !fast) return false;
  return running.id === fast.id || Math.abs(running.start - secondsOf(fast.start)) <= clockDifference;
}

/** The finished fast that an action is about. */
export function finishedIn({ fasts }: Model, { fast }: Entry): ShownFast | undefined {
  if (!fast) return undefined;
  const start = secondsOf(fast.start);
  return (
    fasts.get(start) ?? [...fasts.values()].find(({ number }) => Math.abs(number - start) <= clockDifference)
  );
}

function started(model: Model, id: string, time: string, goal: Arguments["goal"]): RunningFast {
  const start = secondsOf(time);
  const offset = offsetIn(time);
  return { id, start, offset, goal: goal ?? usualGoalAt(model, start, offset) };
}

/** A fast that took its day's goal takes that of the day which it is moved to. */
function adjusted(model: Model, fast: RunningFast, { start, goal }: Arguments): RunningFast {
  const hasUsualGoal = fast.goal === usualGoalAt(model, fast.start, fast.offset);
  const moved = start ? started(model, fast.id, start, hasUsualGoal ? undefined : fast.goal) : fast;
  return { ...moved, goal: goal ?? moved.goal };
}

function record(
  model: Model,
  { id, start, offset, goal }: RunningFast,
  end: string,
  note?: string | null,
): void {
  const fast = { ...namesOfFast(start), run: id, startOffset: offset, goal, note: note ?? null };
  file(model, { ...fast, end: instantAt(secondsOf(end)), endOffset: offsetIn(end) });
}

function correct(model: Model, old: ShownFast, { start, end, goal, note }: Arguments): void {
  const fast = { ...old };
  if (start) Object.assign(fast, namesOfFast(secondsOf(start)), { startOffset: offsetIn(start) });
  if (end) Object.assign(fast, { end: instantAt(secondsOf(end)), endOffset: offsetIn(end) });
  if (goal !== undefined) fast.goal = goal;
  if (note !== undefined) fast.note = note;
  file(model, fast);
}

/** Under a plan a fast is on the day when it began, and otherwise on the day when it ended. */
function file(model: Model, fast: Omit<ShownFast, "day" | "isMet">): void {
  const start = secondsOf(fast.start);
  const end = secondsOf(fast.end);
  const planDay = planDayAt(model, start, fast.startOffset);
  const day = model.days[planDay]?.outcome ? planDay : dayAt(end, fast.endOffset);
  model.fasts.set(start, { ...fast, day, isMet: fast.goal !== null && end - start >= fast.goal });
}
