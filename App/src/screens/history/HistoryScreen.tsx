import { Choices, chosenAmong } from "../../components/Controls";
import { Screen } from "../../components/Layout";
import { setOptions, useRoute } from "../../state/route";
import { useSession } from "../../state/session";
import { Overview } from "./Overview";
import { Plan } from "./Plan";
import { Review } from "./Review";
import { Timesheet } from "./Timesheet";

const views = [
  ["fasts", "Fasts"],
  ["review", "Review"],
  ["plan", "Plan"],
  ["time", "Time"],
] as const;

export function HistoryScreen(): JSX.Element {
  // The stopwatch is the computer's, so that its runs cost the phone no messages.
  const { isPhone } = useSession();
  const choices = views.filter(([name]) => name !== "time" || !isPhone);
  const view = chosenAmong(choices, useRoute().options.view, "fasts");
  return (
    <Screen title="History">
      <Choices
        label="View"
        look="tabs"
        choices={choices}
        chosen={view}
        onChoose={(next) => setOptions({ view: next, day: undefined })}
      />
      {view === "fasts" && <Overview />}
      {view === "review" && <Review />}
      {view === "plan" && <Plan />}
      {view === "time" && <Timesheet />}
    </Screen>
  );
}
