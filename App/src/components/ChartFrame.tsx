import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { type Day, dayNumber } from "../format/days";
import { dayTicks, linearScale, type Scale } from "./chartScales";

/** Something on a chart that can be pointed at. */
export interface Stop {
  /** Days since 1970. The middle of a day is its number and a half. */
  position: number;
  title: string;
  text: string;
}

/** The area in which values are drawn, in pixels. */
export interface Plot {
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** From days since 1970. */
  x: Scale;
}

interface ChartFrameProps {
  label: string;
  from: Day;
  to: Day;
  /** In the order of time, and at least one. */
  stops: Stop[];
  /** The room for the labels of the values. */
  leftMargin: number;
  children: (plot: Plot) => ReactNode;
}

const rightMargin = 8;
const pixelsPerLabel = 56;
const heightOfLabels = 24;
const keySteps: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/** A chart's time axis, and a readout of the stop that the pointer or the arrow keys have chosen. */
export function ChartFrame({ label, from, to, stops, leftMargin, children }: ChartFrameProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<number>();

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    setWidth(element.clientWidth);
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const height = width > 600 ? 280 : 210;
  const right = width - rightMargin;
  const x = linearScale([dayNumber(from), dayNumber(to) + 1], [leftMargin, right]);
  const plot = { left: leftMargin, right, top: 8, bottom: height - heightOfLabels, x };
  const last = stops.length - 1;
  const chosen = Math.min(pointed ?? last, last);
  const stop = stops[chosen];

  function point(event: PointerEvent): void {
    const pixel = event.clientX - event.currentTarget.getBoundingClientRect().left;
    const distances = stops.map(({ position }) => Math.abs(x(position) - pixel));
    setPointed(distances.indexOf(Math.min(...distances)));
  }

  function step(event: KeyboardEvent): void {
    const steps = keySteps[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(chosen + steps, last)));
  }

  return (
    <div
      ref={frame}
      className="chart"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={chosen}
      aria-valuetext={`${stop?.title}: ${stop?.text}`}
      onPointerMove={point}
      onPointerDown={point}
      onKeyDown={step}
    >
      <p className="readout">
        <span className="soft">{stop?.title}</span> <span className="strong">{stop?.text}</span>
      </p>
      {width > 0 && (
        <svg width={width} height={height} aria-hidden="true">
          {children(plot)}
          {dayTicks(from, to, Math.floor((right - leftMargin) / pixelsPerLabel)).map((tick) => (
            <text key={tick.day} x={x(dayNumber(tick.day) + 0.5)} y={height - 6} textAnchor="middle">
              {tick.label}
            </text>
          ))}
          {stop && pointed !== undefined && (
            <line
              className="cursor"
              x1={x(stop.position)}
              x2={x(stop.position)}
              y1={plot.top}
              y2={plot.bottom}
            />
          )}
        </svg>
      )}
    </div>
  );
}
