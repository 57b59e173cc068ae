import { minute, secondsOf } from "../format/lengths";
import type { Pairing } from "./kept";
import { longestDelay, type Post, type Slots } from "./relay/ntfy";
import { clockDifference } from "./times";
import type { Model } from "./view/model";

// A page cannot schedule a notification, so the relay holds each alert until its time, and the ntfy
// app rings. The daemon keeps the same slots by the same rules, in `PhonePlan+App.swift`.

/** Schedules an alert for `at`, or without that withdraws it. */
export interface AlertStep {
  slot: string;
  at?: number;
}

export const goalSlot = "goal";
/** The link ends with the time that an alert is for, by which both sides know it in a poll. */
const linkMark = "#due=";
/** Servers refuse under 10 seconds, and count that from a moment after the request arrived. */
const shortestDelay = 11;
/** A goal that passed longer ago is no news. */
const overdueLimit = 5 * minute;
const highPriority = 4;

/** The goal for which the relay has exactly one alert. */
export function goalAlertIn(slots: Slots): number | undefined {
  const [first, second] = slots.get(goalSlot) ?? [];
  const time = Number(first?.click?.split(linkMark)[1]);
  return second || Number.isNaN(time) ? undefined : time;
}

export function isInReach(time: number, now: number): boolean {
  return time - now <= longestDelay;
}

/** What brings the relay's alerts into line with what the page shows. */
export function alertSteps(model: Model, slots: Slots, now: number): AlertStep[] {
  const rings = ringSteps(model, slots, now);
  // A phone that catches up misses a waiting alert that was posted before a withdrawal.
  const isOvertaken = rings.some(({ at }) => at === undefined);
  return [...rings, ...goalSteps(model, slots, now, isOvertaken)];
}

export function postOf(slot: string, time: number, { topics, page }: Pairing, now: number): Post {
  return {
    topic: topics.alerts,
    slot,
    // The relay can read this, so it says nothing of fasts or to-dos.
    message: slot === goalSlot ? "Time is up." : "You have a reminder.",
    delay: Math.min(Math.max(time - now, shortestDelay), longestDelay),
    looks: { title: "Vigil", priority: highPriority, click: page + linkMark + time },
  };
}

function goalSteps({ running }: Model, slots: Slots, now: number, isOvertaken: boolean): AlertStep[] {
  const withdrawal = slots.has(goalSlot) ? [{ slot: goalSlot }] : [];
  const goalAt = running && running.start + running.goal;
  if (goalAt === undefined) return withdrawal;

  const held = goalAlertIn(slots);
  const scheduling = { slot: goalSlot, at: goalAt };
  if (held === goalAt) return isOvertaken && goalAt > now + clockDifference ? [scheduling] : [];
  if (!isInReach(goalAt, now)) return withdrawal;
  const hasRung = held !== undefined && held <= now;
  if (goalAt <= now && hasRung) return [];
  if (goalAt <= now - overdueLimit) return withdrawal;
  // Android replaces a notification that is still shown without a sound.
  return held !== undefined && !hasRung ? [scheduling] : [...withdrawal, scheduling];
}

/** It withdraws only the rings that it knows to be void. Those that it does not know are the daemon's. */
function ringSteps(model: Model, slots: Slots, now: number): AlertStep[] {
  const { running, head } = model;
  const fastingUntil = running ? Math.max(running.start + running.goal, now) : 0;
  const reminders = head.alerts.reminders.map(secondsOf);
  const dueTodos = head.alerts.todos.map(({ at, number }) => ({ time: secondsOf(at), number }));
  const wanted = new Set([
    ...reminders.filter((time) => time > fastingUntil),
    ...dueTodos.filter(({ number }) => !model.closedTodos.has(number)).map(({ time }) => time),
  ]);

  const slotOf = (time: number): string => `at-${time}`;
  const known = [...new Set([...reminders, ...dueTodos.map(({ time }) => time)])];
  const voided = known.filter((time) => !wanted.has(time) && time > now && slots.has(slotOf(time)));
  // The margins keep this clock from disagreeing with the daemon's about what is due or in reach.
  const missing = [...wanted].filter(
    (time) =>
      time > now + clockDifference && isInReach(time + clockDifference, now) && !slots.has(slotOf(time)),
  );
  return [
    ...voided.map((time) => ({ slot: slotOf(time) })),
    ...missing.sort((first, second) => first - second).map((time) => ({ slot: slotOf(time), at: time })),
  ];
}
