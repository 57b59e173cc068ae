import { addDays, type Day, eachDay, weekday, weekdays } from "../../format/days";
import { secondsOf } from "../../format/lengths";
import type { Entry } from "../kept";
import { type Model, planDayAt } from "./model";

type Plan = NonNullable<Model["summary"]["plan"]>;
type PlannedDay = Plan["weeks"][number]["days"][number];

/** The arguments of the actions on the plan. The page has read the goal already. */
interface Arguments {
  days?: string[];
  goal?: number;
  start?: string | null;
  from?: Day;
}

/** As far as the daemon's view has the plan. */
const daysAhead = 35;

/** The next start takes its goal from the plan, and the alert its time from that. */
export function predictPlan(model: Model, { request, at }: Entry): void {
  const { plan } = model.summary;
  const given = request as Arguments;
  if (!plan) return;
  if (request.action === "rest.remove") {
    model.summary.plan = { ...plan, rest: plan.rest.filter(({ from }) => from !== given.from) };
  }
  if (!request.action.startsWith("plan.")) return;

  const today = planDayAt(model, secondsOf(at));
  const from = given.from && given.from > today ? given.from : today;
  const earlier = plan.weeks.filter((week) => week.from < from && from > today);
  const before = plan.weeks.filter((week) => week.from <= from).at(-1)?.days ?? [];
  const days = request.action === "plan.off" ? [] : changedWeek(before, given);
  model.summary.plan = { ...plan, weeks: [...earlier, { from, days }] };
  model.hasOwnFasts = true;

  for (const day of eachDay(from, addDays(from, daysAhead))) {
    if (plan.rest.some((rest) => rest.from <= day && day <= rest.to)) continue;
    const planned = days.find((named) => named.weekday === weekdays[weekday(day)]);
    const outcome = planned && (planned.rest ? "rest" : "open");
    model.days[day] = { shade: null, ...model.days[day], plan: planned, outcome };
  }
}

/** Once a plan has a day to fast, those that it does not name are rest days. */
function changedWeek(before: PlannedDay[], { days = [], goal, start = null }: Arguments): PlannedDay[] {
  return weekdays.flatMap((name) => {
    const rest = { weekday: name, goal: null, start: null, rest: true, coveredBy: null };
    if (days.includes(name)) return goal === undefined ? rest : { ...rest, goal, start, rest: false };
    return before.find((planned) => planned.weekday === name) ?? (goal === undefined ? [] : rest);
  });
}
