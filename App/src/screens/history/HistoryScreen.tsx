import { Choices, chosenAmong } from "../../components/Controls";
import { Screen } from "../../components/Layout";
import { setOptions, useRoute } from "../../state/route";
import { Overview } from "./Overview";
import { Plan } from "./Plan";
import { Review } from "./Review";

const views = [
  ["fasts", "Fasts"],
  ["review", "Review"],
  ["plan", "Plan"],
] as const;

export function HistoryScreen(): JSX.Element {
  const view = chosenAmong(views, useRoute().options.view, "fasts");
  return (
    <Screen title="History">
      <Choices
        label="View"
        look="tabs"
        choices={views}
        chosen={view}
        onChoose={(next) => setOptions({ view: next, day: undefined })}
      />
      {view === "fasts" && <Overview />}
      {view === "review" && <Review />}
      {view === "plan" && <Plan />}
    </Screen>
  );
}
