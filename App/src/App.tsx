import { type ComponentType, type ReactNode, useMemo } from "react";
import { Absence } from "./components/Absence";
import { Boundary } from "./components/Boundary";
import { Navigation } from "./components/Navigation";
import { Toast } from "./components/Toast";
import { Wording } from "./format/wording";
import { ChangesSheet } from "./screens/ChangesSheet";
import { ConflictsScreen } from "./screens/ConflictsScreen";
import { FastSheet, NewFastSheet } from "./screens/history/FastSheets";
import { HistoryScreen } from "./screens/history/HistoryScreen";
import { PlanSheet } from "./screens/history/PlanSheet";
import { RunSheet, StopwatchSheet } from "./screens/history/RunSheets";
import { EntrySheet } from "./screens/journal/EntrySheet";
import { JournalScreen } from "./screens/journal/JournalScreen";
import { SearchSheet } from "./screens/SearchSheet";
import { GoalSheet } from "./screens/today/GoalSheet";
import { TimerSheet } from "./screens/today/Timers";
import { EndSheet, StartSheet } from "./screens/today/TimeSheets";
import { TodayScreen } from "./screens/today/TodayScreen";
import { TodoSheet } from "./screens/todos/TodoSheet";
import { TodosScreen } from "./screens/todos/TodosScreen";
import { MeasureSheet, ReadingSheet } from "./screens/weight/ReadingSheets";
import { WeightScreen } from "./screens/weight/WeightScreen";
import { useQuery } from "./state/query";
import { type ScreenName, type SheetName, useRoute } from "./state/route";
import { useSession, WordingContext } from "./state/session";
import { useStore } from "./state/store";

const screens: Record<ScreenName, ComponentType> = {
  today: TodayScreen,
  history: HistoryScreen,
  weight: WeightScreen,
  todos: TodosScreen,
  journal: JournalScreen,
  conflicts: ConflictsScreen,
};

const sheets: Record<SheetName, ComponentType<{ id: string }>> = {
  changes: ChangesSheet,
  start: StartSheet,
  end: EndSheet,
  goal: GoalSheet,
  timer: TimerSheet,
  stopwatch: StopwatchSheet,
  run: RunSheet,
  search: SearchSheet,
  fast: FastSheet,
  "new-fast": NewFastSheet,
  plan: PlanSheet,
  reading: ReadingSheet,
  measure: MeasureSheet,
  todo: TodoSheet,
  entry: EntrySheet,
};

/**
 * The frame around the screens. Once one has been drawn it stays, also while the daemon is away.
 *
 * `standing` is a phone's line about its link to the daemon.
 */
export function App({ standing }: { standing?: ReactNode }): JSX.Element {
  const { link, drafts } = useSession();
  const { phase, zone } = useStore(link.status);
  const hasDrafts = useStore(drafts.isLoaded);
  const display = useQuery("display", {});
  const hours = display.value?.clock;
  const wording = useMemo(() => (hours === undefined ? undefined : new Wording(zone, hours)), [zone, hours]);
  const { screen, options } = useRoute();

  if (!wording || !hasDrafts || zone === undefined) {
    return (
      <main className="welcome">
        <Absence phase={phase} error={display.error} isWholePage />
      </main>
    );
  }

  const Screen = screens[screen as ScreenName] ?? TodayScreen;
  const Sheet = sheets[options.sheet as SheetName];
  return (
    <WordingContext.Provider value={wording}>
      <Navigation current={screen} />
      <main>
        <Absence phase={phase} />
        {standing}
        <Boundary key={screen}>
          <Screen />
          {Sheet && <Sheet key={options.id} id={options.id ?? ""} />}
        </Boundary>
        <Toast />
      </main>
    </WordingContext.Provider>
  );
}
