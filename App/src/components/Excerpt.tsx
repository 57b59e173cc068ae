import { counted } from "../format/text";

/** The lines in which a search has found its words. */
export function Excerpt({ lines, otherLines = 0 }: { lines: string[]; otherLines?: number }): JSX.Element {
  return (
    <>
      <span className="user-text">{lines.join("\n")}</span>
      {otherLines > 0 && <span className="soft">{counted(otherLines, "other line")}</span>}
    </>
  );
}
