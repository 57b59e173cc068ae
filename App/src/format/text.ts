export const poundsPerStone = 14;

/** As in "1 fast" or "1,200 fasts". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins the parts that are there, as in "16h · from 20:00". */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** A value that is in its unit already, as in "81.4 kg" or "12 st 11 lb". */
export function amountText(value: number, unit: string | null): string {
  if (unit === "st") {
    const pounds = Math.round(value * poundsPerStone);
    return `${Math.floor(pounds / poundsPerStone)} st ${pounds % poundsPerStone} lb`;
  }
  const number = value.toLocaleString("en", {
    minimumFractionDigits: unit === "kg" || unit === "lb" ? 1 : 0,
    maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1,
  });
  return unit ? `${number} ${unit}` : number;
}

/** The parts between the separators, trimmed and without empty ones. */
export function piecesOf(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

/** As in "5 of 6". Days that can still be kept are left out, and without any other there is no text. */
export function daysKept({
  kept,
  planned,
  open,
}: Record<"kept" | "planned" | "open", number>): string | undefined {
  const judged = planned - open;
  return judged > 0 ? `${kept} of ${judged}` : undefined;
}
