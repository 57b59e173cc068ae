import { type Day, dayNumber, shortDate, weekdayName, yearOf } from "./days";
import { hour, instantAt, minute, offsetAt, offsetText, secondsOf } from "./lengths";
import { capitalized } from "./text";

const nearDays: Record<number, string> = { [-1]: "yesterday", 0: "today", 1: "tomorrow" };
const daysWithoutYear = 120;
/** The due day of a to-do that is for some day. */
const someday = "9999-12-30";

/**
 * Says times as their reader would: in the machine's zone, and with the user's style of clock.
 *
 * An `offset` is that of the place where something was recorded. The time is then read on that
 * place's clocks, as in `ctl`, and marked if they differ from those here.
 */
export class Wording {
  private readonly usesTwelveHours: boolean;
  private readonly offsetAt: (seconds: number) => number;
  private readonly now: () => number;

  constructor(zone: string | undefined, hours: number, now: () => number = () => Date.now() / 1000) {
    this.usesTwelveHours = hours === 12;
    this.offsetAt = offsetsOf(zone);
    this.now = now;
  }

  get today(): Day {
    return this.dayOf(instantAt(Math.floor(this.now())));
  }

  /** As in "2026-03-01T20:00", which is also what a field for a time holds. */
  local(instant: string, offset?: number): string {
    const seconds = secondsOf(instant);
    return instantAt(seconds + (offset ?? this.offsetAt(seconds))).slice(0, 16);
  }

  dayOf(instant: string, offset?: number): Day {
    return this.local(instant, offset).slice(0, 10);
  }

  /** As in " -07:00", or nothing if the clocks here showed the same. */
  foreignOffset(instant: string, offset?: number): string {
    if (offset === undefined || offset === this.offsetAt(secondsOf(instant))) return "";
    return ` ${offsetText(offset)}`;
  }

  /** Turns "20:00" into "8:00 pm" for those who want that. */
  timeOfDay(time: string): string {
    if (!this.usesTwelveHours) return time;
    const hours = Number(time.slice(0, 2));
    return `${hours % 12 || 12}${time.slice(2)}\u00a0${hours < 12 ? "am" : "pm"}`;
  }

  clock(instant: string, offset?: number): string {
    return this.timeOfDay(this.local(instant, offset).slice(11)) + this.foreignOffset(instant, offset);
  }

  /** As in "yesterday" or "Sat 24 Oct", with the year if that is months away. */
  day(day: Day): string {
    if (day === someday) return "someday";
    return nearDays[dayNumber(day) - dayNumber(this.today)] ?? this.date(day);
  }

  date(day: Day): string {
    const isNear = Math.abs(dayNumber(day) - dayNumber(this.today)) < daysWithoutYear;
    const year = isNear ? "" : ` ${yearOf(day)}`;
    return `${weekdayName(day)} ${shortDate(day)}${year}`;
  }

  /** The day of a time at that offset. Further east it may be tomorrow already, which is then a date. */
  dayThere(instant: string, offset?: number): string {
    const day = this.dayOf(instant, offset);
    const isAheadOfHere = day > this.today && day > this.dayOf(instant);
    return isAheadOfHere ? this.date(day) : this.day(day);
  }

  /** As in "yesterday 20:00". */
  time(instant: string, offset?: number): string {
    return `${this.dayThere(instant, offset)} ${this.clock(instant, offset)}`;
  }

  /** A time if there is one, and otherwise its day. */
  timeOrDay(instant: string | null, day: Day): string {
    return instant ? this.time(instant) : this.day(day);
  }

  /** As `time`, to stand by itself. */
  timeTitle(instant: string, offset?: number): string {
    return capitalized(this.time(instant, offset));
  }
}

/** A zone that the browser does not know by this name, such as a POSIX rule, gives way to its own. */
function offsetsOf(zone: string | undefined): (seconds: number) => number {
  const fixed = readOffset(zone ?? "");
  if (fixed !== undefined) return () => fixed;
  try {
    const format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
    return (seconds) => readOffset(format.format(seconds * 1000).split("GMT")[1] ?? "") ?? 0;
  } catch {
    return offsetAt;
  }
}

function readOffset(text: string): number | undefined {
  const [, sign, hours, minutes] = /^([-+−])(\d\d):(\d\d)/.exec(text) ?? [];
  if (!sign) return undefined;
  return (sign === "+" ? 1 : -1) * (Number(hours) * hour + Number(minutes) * minute);
}
