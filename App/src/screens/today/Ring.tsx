import type { ReactNode } from "react";

interface RingProps {
  look: "fasting" | "reached" | "eating" | "idle";
  /** From 0 to 1. Past the goal it is more, and a second lap is drawn. */
  progress: number;
  children: ReactNode;
}

export function Ring({ look, progress, children }: RingProps): JSX.Element {
  return (
    <div className={`ring ${look}`}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <Arc className="track" part={1} />
        {look !== "idle" && <Arc className="lap" part={progress} />}
        {progress > 1 && <Arc className="second-lap" part={progress - 1} />}
      </svg>
      <div className="ring-centre">{children}</div>
    </div>
  );
}

function Arc({ className, part }: { className: string; part: number }): JSX.Element {
  const length = 1000;
  const drawn = Math.min(part, 1) * length;
  return (
    <circle
      className={className}
      cx="50"
      cy="50"
      r="46"
      pathLength={length}
      strokeDasharray={`${drawn} ${length}`}
    />
  );
}
