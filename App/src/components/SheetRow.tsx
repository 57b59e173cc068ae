import type { ReactNode } from "react";
import { openSheet, type SheetName } from "../state/route";

interface SheetRowProps {
  sheet: SheetName;
  id: string;
  children: ReactNode;
}

/** A record's row in a list, which opens its form. */
export function SheetRow({ sheet, id, children }: SheetRowProps): JSX.Element {
  return (
    <li>
      <button type="button" className="row" aria-haspopup="dialog" onClick={() => openSheet(sheet, id)}>
        {children}
      </button>
    </li>
  );
}
