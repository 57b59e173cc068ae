import type { Head, Rows, TableName, View } from "../kept";

const tableCount = 7;

export function tablesIn({ tables }: Head): [TableName, NonNullable<Head["tables"][TableName]>][] {
  return Object.entries(tables) as ReturnType<typeof tablesIn>;
}

export function lacksTables(head: Head, view: View | undefined): boolean {
  return tablesIn(head).some(([name, { digest }]) => view?.tables[name]?.digest !== digest);
}

/** A table that cannot be had stays as it was, unless it may show what has been purged. */
export function viewWith(
  head: Head,
  fetched: Partial<Record<TableName, Rows>>,
  old: View | undefined,
  upTo: number,
): View {
  const tables = old?.head.purges === head.purges ? { ...old.tables } : {};
  let currentCount = 0;
  for (const [name, { digest, changes }] of tablesIn(head)) {
    const known = old?.tables[name];
    const rows = known?.digest === digest ? known.rows : fetched[name];
    if (!rows) continue;
    tables[name] = { digest, rows, changes };
    currentCount += 1;
  }
  const isPartial = currentCount < tableCount;
  return { head, tables, isPartial, tablesUpTo: isPartial ? (old?.tablesUpTo ?? 0) : upTo };
}
