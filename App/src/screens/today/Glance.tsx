import type { ReactNode } from "react";
import type { Weather } from "../../daemon/schema";
import { hasPassed } from "../../format/lengths";
import { capitalized, counted, dotted } from "../../format/text";
import { goTo } from "../../state/route";
import { useWording } from "../../state/session";
import { showMeasurement } from "../weight/shownKind";
import type { Today } from "./TodayScreen";

/** The credit that each provider's terms ask for. */
const credits: Record<NonNullable<Weather["provider"]>, { name: string; address: string }> = {
  "open-meteo": { name: "Open-Meteo.com", address: "https://open-meteo.com/" },
  accuweather: { name: "AccuWeather", address: "https://www.accuweather.com/" },
};

/** The streak, the weight, the water and the weather, each as a tile. */
export function Glance({ today }: { today: Today }): JSX.Element {
  const wording = useWording();
  const { streak, weight } = today;
  const [trend, slope] = today.weightTrendText?.split(", ") ?? [];
  const weighed = weight && capitalized(wording.dayThere(weight.at, weight.offset ?? 0));
  return (
    <div className="tiles">
      {streak !== null && (
        <Tile name="Streak" value={counted(streak, "day")} onClick={() => goTo("history")}>
          {streak > 0 ? "in a row" : "at the moment"}
        </Tile>
      )}
      <Tile name="Weight" value={today.weightText ?? "–"} onClick={() => showMeasurement("weight")}>
        {weighed ?? "None noted yet"}
        {trend && <span className="block">Trend {trend}</span>}
        {slope && <span className="block">{slope}</span>}
      </Tile>
      {today.waterText && (
        <Tile name="Water" value={today.waterText} onClick={() => showMeasurement("water")}>
          today
        </Tile>
      )}
      <WeatherTile today={today} />
    </div>
  );
}

interface TileProps {
  name: string;
  value: string;
  onClick: () => void;
  children: ReactNode;
}

function Tile({ name, value, onClick, children }: TileProps): JSX.Element {
  return (
    <button type="button" className="card tile" onClick={onClick}>
      <span className="tile-name">{name}</span>
      <span className="tile-value">{value}</span>
      <span className="soft">{children}</span>
    </button>
  );
}

function WeatherTile({ today }: { today: Today }): JSX.Element | null {
  const wording = useWording();
  const { current, place, days, units, updated, provider } = today.weather;
  if (!current) return null;

  const degrees = (value: number | null): string => (value === null ? "–" : `${Math.round(value) || 0}°`);
  const forecast = days?.find(({ date }) => date === today.day);
  const isStale = hasPassed(today.weatherStaleAt);
  const credit = provider && credits[provider];
  return (
    <div className="card tile">
      <span className="tile-name">{place?.name ?? "Weather"}</span>
      <span className="tile-value">
        <span aria-hidden="true">{current.symbol}</span> {degrees(current.temperature)}
        {units === "imperial" ? "F" : "C"}
      </span>
      <span className="soft">
        {dotted(
          current.phrase,
          forecast && `today ${degrees(forecast.minimum)} to ${degrees(forecast.maximum)}`,
          isStale && updated && `as of ${wording.time(updated)}`,
        )}
      </span>
      {credit && (
        <a className="credit" href={credit.address} target="_blank" rel="noreferrer">
          Data by {credit.name}
        </a>
      )}
    </div>
  );
}
