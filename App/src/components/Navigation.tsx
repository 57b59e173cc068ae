import { addressOf } from "../state/route";
import { Icon } from "./Icon";

const places = [
  { screen: "today", name: "Today" },
  { screen: "history", name: "History" },
  { screen: "weight", name: "Weight" },
  { screen: "todos", name: "To-dos" },
  { screen: "journal", name: "Journal" },
] as const;

/** A bar at the bottom of a narrow page, and a column beside a wide one. */
export function Navigation({ current }: { current: string }): JSX.Element {
  return (
    <nav className="navigation" aria-label="Screens">
      <p className="brand">
        <img src="icon.svg" alt="" width="32" height="32" />
        Vigil
      </p>
      {places.map(({ screen, name }) => (
        <a key={screen} href={addressOf(screen)} aria-current={screen === current ? "page" : undefined}>
          <Icon name={screen} />
          {name}
        </a>
      ))}
    </nav>
  );
}
