import { type InputHTMLAttributes, type MouseEvent, useId } from "react";
import { Icon, IconButton } from "./Icon";

interface ChoicesProps<Value extends string> {
  label: string;
  /** Each value with its name. */
  choices: readonly (readonly [Value, string])[];
  chosen: Value;
  onChoose: (value: Value) => void;
  look?: "segments" | "tabs";
}

/** A row of buttons, of which one is pressed. */
export function Choices<Value extends string>(props: ChoicesProps<Value>): JSX.Element {
  const { label, choices, chosen, onChoose, look = "segments" } = props;
  return (
    <fieldset className={look} aria-label={label}>
      {choices.map(([value, name]) => (
        <button key={value} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}

/** The one among `choices` that an address names, or else `usual`. */
export function chosenAmong<Value extends string>(
  choices: readonly (readonly [Value, string])[],
  named: string | undefined,
  usual: Value,
): Value {
  return choices.find(([value]) => value === named)?.[0] ?? usual;
}

interface PagerProps {
  title: string;
  onEarlier: (() => void) | undefined;
  onLater: (() => void) | undefined;
}

export function Pager({ title, onEarlier, onLater }: PagerProps): JSX.Element {
  return (
    <div className="pager">
      <IconButton icon="previous" label="Earlier" onClick={onEarlier} />
      <h2 aria-live="polite">{title}</h2>
      <IconButton icon="next" label="Later" onClick={onLater} />
    </div>
  );
}

interface FieldProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "onChange"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** With this many lines, it takes line breaks. */
  rows?: number;
}

export function Field({ label, value, onChange, rows, ...attributes }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {rows ? (
        <textarea
          id={id}
          dir="auto"
          rows={rows}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      ) : (
        <input
          id={id}
          autoComplete="off"
          {...attributes}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </div>
  );
}

export function SearchBox({ label, value, onChange, placeholder }: FieldProps): JSX.Element {
  return (
    <div className="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        autoComplete="off"
        placeholder={placeholder}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

export function MoreButton({ onClick }: { onClick: () => void }): JSX.Element {
  return (
    <button type="button" className="quiet more" onClick={onClick}>
      Show more
    </button>
  );
}

/** For a button that turns into its opposite, which the second click of a double click would press. */
export function onSingleClick(run: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) run();
  };
}
