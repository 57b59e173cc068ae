import { hour, instantAt, minute, span } from "../../format/lengths";
import type { Wording } from "../../format/wording";
import { isInReach } from "../alerts";
import type { Contact } from "../kept";
import { longestDelay, type Trouble } from "../relay/ntfy";

export const troubleText: Record<Trouble, string> = {
  unreachable: "The relay cannot be reached. The page goes on by itself when it can.",
  tooFast: "The relay has asked for a pause. The page goes on in a moment.",
  quota: "The day's messages on the relay are used up. The page tries again each half hour.",
  forbidden: "The relay does not let this page in. “ctl app check” on the computer says what it needs.",
};

export const troubleName: Record<Trouble, string> = {
  unreachable: "offline",
  tooFast: "relay busy",
  quota: "quota used up",
  forbidden: "relay refuses",
};

/** It is measured at each post, and may have been corrected since. */
export function clockWarning({ clockError = 0, postedAt = 0 }: Contact, now: number): string | undefined {
  if (Math.abs(clockError) < 2 * minute || Math.abs(now - postedAt) > hour) return undefined;
  const error = span(Math.round(Math.abs(clockError) / minute) * minute);
  return `This phone's clock was ${error} ${clockError > 0 ? "fast" : "slow"} at the last change.`;
}

export interface AlertStanding {
  text: string;
  /** Whether the relay does not have what it should. */
  isAmiss: boolean;
}

/** `goalAt` is that of the running fast, if one is running. */
export function alertStanding(
  goalAt: number | undefined,
  { alertAt }: Contact,
  now: number,
  wording: Wording,
): AlertStanding {
  const time = (seconds: number): string => wording.time(instantAt(seconds));
  if (goalAt !== undefined && alertAt === goalAt && goalAt > now) {
    return { text: `Alert set for ${time(goalAt)}`, isAmiss: false };
  }
  if (alertAt !== undefined && alertAt > now) {
    const text = goalAt === undefined ? "Alert not withdrawn yet" : `Alert still set for ${time(alertAt)}`;
    return { text, isAmiss: true };
  }
  if (goalAt === undefined || goalAt <= now) return { text: "No goal alert due", isAmiss: false };
  if (isInReach(goalAt, now)) return { text: "Alert not set yet", isAmiss: true };
  return { text: `Alert not set until you open this after ${time(goalAt - longestDelay)}`, isAmiss: true };
}
