import { Fragment } from "react";
import type { Results } from "../daemon/schema";
import { type Day, dayNumber, rangeText } from "../format/days";
import { hour, span } from "../format/lengths";
import { amountText, counted, dotted, poundsPerStone } from "../format/text";
import { ChartFrame, type Plot, type Stop } from "./ChartFrame";
import { hourTicks, linearScale, roundTicks, type Scale } from "./chartScales";

export type Trends = Results["trends"];
export type Series = NonNullable<Trends["series"]>;
type Bar = Trends["bars"][number];

const widestBar = 28;
const pixelsPerLetter = 7;

/** How long the fasts were, against their goals. */
export function FastsChart({ trends }: { trends: Trends }): JSX.Element {
  const { bars } = trends;
  const ticks = hourTicks(Math.max(...bars.flatMap((bar) => [bar.seconds, bar.goal ?? 0])) / hour);
  const stops = bars.map(
    (bar): Stop => ({
      position: middleOf(bar),
      title: dotted(rangeText(bar.from, bar.to), bar.count > 1 && counted(bar.count, "fast")),
      text: barText(bar),
    }),
  );
  return (
    <>
      <ChartFrame label="Length of fasts" from={trends.from} to={trends.to} stops={stops} leftMargin={36}>
        {(plot) => {
          const y = linearScale([0, Math.max(...ticks)], [plot.bottom, plot.top]);
          return (
            <>
              <Grid plot={plot} y={y} ticks={ticks} text={(hours) => `${hours}h`} />
              <Bars plot={plot} y={y} bars={bars} showsGoals />
            </>
          );
        }}
      </ChartFrame>
      <p className="legend">
        <span className="key bar">{trends.by === "day" ? "Fast" : `Median fast of the ${trends.by}`}</span>
        <span className="key goal">Goal</span>
      </p>
    </>
  );
}

interface SeriesChartProps {
  trends: Trends;
  series: Series;
  from: Day;
}

/** A measurement's days and its trend, drawn over the fasts of the same days. */
export function SeriesChart({ trends, series, from }: SeriesChartProps): JSX.Element {
  const bars = trends.bars.filter((bar) => bar.from >= from);
  const points = series.lines.flat();
  const values = points.flatMap((point) => [point.value, point.trend ?? point.value]);
  // Stones are read with their pounds, so their axis goes by whole pounds.
  const isStones = series.unit === "st";
  const parts = isStones ? poundsPerStone : 1;
  const ticks = roundTicks(Math.min(...values) * parts, Math.max(...values) * parts, isStones ? 1 : 0).map(
    (tick) => tick / parts,
  );
  const tickText = (tick: number): string =>
    isStones ? amountText(tick, "st").replaceAll(/ (?=[sl])/g, "") : String(tick);
  const longest = Math.ceil(Math.max(1, ...bars.map((bar) => bar.seconds / hour)));
  const leftMargin = 12 + pixelsPerLetter * Math.max(...ticks.map((tick) => tickText(tick).length));

  const stops = points.map(({ day, value, trend }): Stop => {
    const bar = bars.find((candidate) => candidate.from <= day && day <= candidate.to);
    const fast = bar && `${trends.by === "day" ? "fast" : "fasts of"} ${span(bar.seconds)}`;
    const text = dotted(
      amountText(value, series.unit),
      trend !== null && `trend ${amountText(trend, series.unit)}`,
    );
    return { position: dayNumber(day) + 0.5, title: dotted(rangeText(day, day), fast), text };
  });

  return (
    <>
      <ChartFrame label="Trend" from={from} to={trends.to} stops={stops} leftMargin={leftMargin}>
        {(plot) => {
          const height = plot.bottom - plot.top;
          const floor = bars.length > 0 ? plot.bottom - height / 4 : plot.bottom;
          const y = linearScale([Math.min(...ticks), Math.max(...ticks)], [floor, plot.top]);
          const hours = linearScale([0, longest], [plot.bottom, plot.bottom - height / 3]);
          const x = (day: Day): number => plot.x(dayNumber(day) + 0.5);
          const dotRadius = points.length > 120 ? 1.5 : 2.5;
          return (
            <>
              <Grid plot={plot} y={y} ticks={ticks} text={tickText} />
              <g className="behind">
                <Bars plot={plot} y={hours} bars={bars} />
              </g>
              {points.map(({ day, value }) => (
                <circle key={day} className="reading" cx={x(day)} cy={y(value)} r={dotRadius} />
              ))}
              {series.lines.map((line) => (
                <polyline
                  key={line[0]?.day}
                  className="trend"
                  points={line.map(({ day, value, trend }) => `${x(day)},${y(trend ?? value)}`).join(" ")}
                />
              ))}
            </>
          );
        }}
      </ChartFrame>
      <p className="legend">
        <span className="key trend">Trend{series.unit && ` in ${series.unit}`}</span>
        <span className="key reading">Day</span>
        {bars.length > 0 && (
          <span className="key bar behind">
            {trends.by === "day" ? "Fasts" : "Median fasts"}, up to {longest}h
          </span>
        )}
      </p>
    </>
  );
}

interface GridProps {
  plot: Plot;
  y: Scale;
  ticks: number[];
  text: (tick: number) => string;
}

function Grid({ plot, y, ticks, text }: GridProps): JSX.Element {
  return (
    <>
      {ticks.map((tick) => (
        <Fragment key={tick}>
          <line className="rule" x1={plot.left} x2={plot.right} y1={y(tick)} y2={y(tick)} />
          <text x={plot.left - 8} y={y(tick)} dy="0.35em" textAnchor="end">
            {text(tick)}
          </text>
        </Fragment>
      ))}
    </>
  );
}

interface BarsProps {
  plot: Plot;
  /** From hours. */
  y: Scale;
  bars: Bar[];
  showsGoals?: boolean;
}

function Bars({ plot, y, bars, showsGoals }: BarsProps): JSX.Element {
  return (
    <>
      {bars.map((bar) => {
        const room = plot.x(dayNumber(bar.to) + 1) - plot.x(dayNumber(bar.from));
        const width = Math.min(room * 0.72, widestBar);
        const left = plot.x(middleOf(bar)) - width / 2;
        const top = y(bar.seconds / hour);
        const goal = showsGoals && bar.goal !== null ? y(bar.goal / hour) : undefined;
        return (
          <Fragment key={bar.from}>
            <rect
              className="bar"
              x={left}
              y={top}
              width={width}
              height={plot.bottom - top}
              rx={Math.min(width / 3, 5)}
            />
            {goal !== undefined && (
              <line className="goal" x1={left - 1} x2={left + width + 1} y1={goal} y2={goal} />
            )}
          </Fragment>
        );
      })}
    </>
  );
}

function middleOf(bar: Bar): number {
  return (dayNumber(bar.from) + dayNumber(bar.to) + 1) / 2;
}

function barText(bar: Bar): string {
  if (bar.count > 1) return dotted(`${span(bar.seconds)} median`, `${counted(bar.goalsMet, "goal")} met`);
  const verdict = bar.goalsMet > 0 ? "goal met" : "goal";
  return dotted(span(bar.seconds), bar.goal !== null && `${span(bar.goal)} ${verdict}`);
}
