import { useState } from "react";
import { type Series, SeriesChart, type Trends } from "../../components/Charts";
import { Choices, chosenAmong, MoreButton } from "../../components/Controls";
import { IconButton } from "../../components/Icon";
import { Card, Empty, Figures, Refused, Screen } from "../../components/Layout";
import { SheetRow } from "../../components/SheetRow";
import { TypedLine } from "../../components/TypedLine";
import { Unread } from "../../components/Unread";
import { addDays, type Day } from "../../format/days";
import { capitalized } from "../../format/text";
import { useQuery } from "../../state/query";
import { openSheet, setOptions, useRoute } from "../../state/route";
import { useWording } from "../../state/session";
import { useStore } from "../../state/store";
import { shownKind } from "./shownKind";

const ranges = [
  ["30", "Month"],
  ["90", "3 months"],
  ["365", "Year"],
  ["all", "All"],
] as const;

const firstReadings = 10;
const moreReadings = 50;

/** The weight, and each other kind of measurement that has readings. */
export function WeightScreen(): JSX.Element {
  const stored = useQuery("measurement.kinds", {}).value ?? [];
  const others = stored.filter(({ kind }) => kind.toLowerCase() !== "weight");
  const wanted = useStore(shownKind);
  const kinds = ["weight", ...others.map(({ kind }) => kind)].map(
    (kind) => [kind, capitalized(kind)] as const,
  );
  const chosen = others.find(({ kind }) => kind.toLowerCase() === wanted.toLowerCase())?.kind ?? "weight";
  return (
    <Screen title="Weight">
      <div className="tab-row">
        <Choices
          label="Measurement"
          look="tabs"
          choices={kinds}
          chosen={chosen}
          onChoose={(kind) => shownKind.set(kind)}
        />
        <IconButton icon="add" label="Measure something else" onClick={() => openSheet("measure")} />
      </div>
      <Measurement key={chosen} kind={chosen} />
    </Screen>
  );
}

function Measurement({ kind }: { kind: string }): JSX.Element {
  const range = chosenAmong(ranges, useRoute().options.range, "90");
  const [limit, setLimit] = useState(firstReadings);
  const lastDays = range === "all" ? undefined : Number(range);
  const { value: trends, error } = useQuery("trends", { kind, lastDays, limit });
  const series = trends?.series;
  const isWeight = kind === "weight";
  return (
    <>
      <Card>
        <TypedLine
          label={isWeight ? "Add a weight" : `Add a reading of ${kind}`}
          placeholder={
            (isWeight ? "Add a weight" : "Add a reading") + (series?.unit ? `, in ${series.unit}` : "")
          }
          draft={draftName(kind)}
          grammar={{ as: "measurement", fields: { kind } }}
          done={isWeight ? "Added the weight." : "Added the reading."}
          help="A number. A unit or a time may follow, such as “yesterday”."
        />
      </Card>
      <Refused message={error} />
      {trends && series && (
        <div className="columns lopsided">
          <Card>
            <Choices
              label="Range"
              choices={ranges}
              chosen={range}
              onChoose={(next) => setOptions({ range: next })}
            />
            <Trend key={range} trends={trends} series={series} />
          </Card>
          {series.count > 0 && (
            <Card title="Readings">
              <Readings series={series} />
              {series.count > limit && <MoreButton onClick={() => setLimit(limit + moreReadings)} />}
            </Card>
          )}
        </div>
      )}
    </>
  );
}

/** A draft's name has only plain letters and digits, so another kind goes by its first bytes. */
function draftName(kind: string): string {
  if (kind === "weight") return kind;
  const bytes = [...new TextEncoder().encode(kind)].slice(0, 40);
  return `reading-${bytes.map((byte) => byte.toString(16)).join("")}`;
}

function Trend({ trends, series }: { trends: Trends; series: Series }): JSX.Element {
  const first = series.lines[0]?.[0]?.day;
  if (first === undefined) {
    if (trends.earlier !== null) return <Empty icon="weight" title="No reading in these days" />;
    return (
      <Empty icon="weight" title="Nothing noted yet">
        After a few readings, their trend is drawn here over your fasts.
      </Empty>
    );
  }
  const figures = { Trend: series.trendText, Change: series.changeText, "Per week": series.perWeekText };
  return (
    <>
      <Figures figures={figures} />
      <SeriesChart trends={trends} series={series} from={firstDrawnDay(trends, first)} />
    </>
  );
}

/** The time before the very first reading is left out, as long as a week remains. */
function firstDrawnDay(trends: Trends, firstReading: Day): Day {
  if (trends.earlier !== null) return trends.from;
  const weekAgo = addDays(trends.to, -6);
  return firstReading < weekAgo ? firstReading : weekAgo;
}

function Readings({ series }: { series: Series }): JSX.Element {
  const wording = useWording();
  return (
    <ul className="rows">
      {[...series.readings].reverse().map(({ reading, text, isOutlier }) => (
        <SheetRow key={reading.id} sheet="reading" id={reading.id}>
          <span className="row-main">
            <span>{wording.timeTitle(reading.at, reading.offset ?? 0)}</span>
            <Unread record={reading} />
            {isOutlier && <span className="soft">Far from the others, so not in the trend</span>}
            {reading.note && <span className="user-text soft">{reading.note}</span>}
          </span>
          <span className="strong user-text">{text}</span>
        </SheetRow>
      ))}
    </ul>
  );
}
