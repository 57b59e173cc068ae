/** Strokes on a grid of 24. */
const paths = {
  today: "M12 3a9 9 0 1 0 9 9 9 9 0 0 0-9-9zM12 7.5V12l3 2",
  history: "M5 5h14a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM4 10h16M8 3v4M16 3v4",
  weight:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8 10a5.6 5.6 0 0 1 8 0M12 12l1.3-3",
  todos: "M4 7l2 2 3.5-4M4 16l2 2 3.5-4M13 7.5h7M13 16.5h7",
  journal: "M7 3h11a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 8h6M9 12h4",
  undo: "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  edit: "M4 20l1-4L16.5 4.5a2.1 2.1 0 0 1 3 3L8 19z",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  previous: "M14.5 5l-7 7 7 7",
  next: "M9.5 5l7 7-7 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  share: "M12 15V3.5M8 7l4-4 4 4M5 12v7a1 1 0 0 0 1 1h12a1 1 0 0 0 1-1v-7",
  pause: "M9 5v14M15 5v14",
  play: "M7.5 5v14l11.5-7z",
  stop: "M7 6h10a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H7a1 1 0 0 1-1-1V7a1 1 0 0 1 1-1z",
  skip: "M6 6v12l9-6zM18.5 6v12",
  search: "M11 4a7 7 0 1 0 7 7 7 7 0 0 0-7-7zM16 16l4.5 4.5",
};

export type IconName = keyof typeof paths;

/** Without a label it is decoration, which a screen reader passes over. */
export function Icon({ name, label }: { name: IconName; label?: string }): JSX.Element {
  return (
    <svg className="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={paths[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** Without it, the button is disabled. */
  onClick: (() => void) | undefined;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={label}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
