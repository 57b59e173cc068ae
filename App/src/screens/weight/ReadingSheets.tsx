import { Field } from "../../components/Controls";
import { EditSheet } from "../../components/EditSheet";
import { Sheet } from "../../components/Sheet";
import { TypedLine } from "../../components/TypedLine";
import { type Action, definedIn, isOnlyTyped, parseAction } from "../../daemon/link";
import type { Reading } from "../../daemon/schema";
import { closeSheet } from "../../state/route";
import { useSession, useWording } from "../../state/session";
import { shownKind } from "./shownKind";

type ReadingValues = Record<"amount" | "at" | "note", string>;

export function ReadingSheet({ id }: { id: string }): JSX.Element {
  const { link } = useSession();
  const wording = useWording();

  const valuesOf = (reading: Reading): ReadingValues => ({
    amount: `${reading.value} ${reading.unit ?? ""}`.trim(),
    at: wording.local(reading.at, reading.offset ?? 0),
    note: reading.note ?? "",
  });

  async function update({ amount, at, note }: Partial<ReadingValues>, read: Reading): Promise<Action> {
    const fields = definedIn({ at: at && at + wording.foreignOffset(read.at, read.offset ?? 0) });
    const action = await parseAction(link, { as: "measurement", id, text: amount, fields });
    return { ...action, note: note === "" ? null : note } as Action;
  }

  return (
    <EditSheet
      kind="measurements"
      id={id}
      noun="reading"
      valuesOf={valuesOf}
      guarded={["value", "unit", "at", "note"]}
      update={update}
      remove={{ action: "measurement.remove", id }}
    >
      {(bind, read) =>
        isOnlyTyped(read) ? (
          <Field label="Amount" required {...bind("amount")} />
        ) : (
          <>
            <Field label="Amount" required {...bind("amount")} />
            <Field label="Time" type="datetime-local" required {...bind("at")} />
            <Field label="Note" rows={2} {...bind("note")} />
          </>
        )
      }
    </EditSheet>
  );
}

export function MeasureSheet(): JSX.Element {
  return (
    <Sheet title="Measure something else">
      <TypedLine
        label="What, and how much"
        placeholder="water 250ml"
        draft="measurement"
        grammar={{ as: "measurement" }}
        done="Added the reading."
        onDone={(action) => {
          if (action.action === "measurement.add") shownKind.set(action.kind);
          closeSheet();
        }}
        help="A name of one word and a number, such as “waist 84 cm” or “mood 4”. Each gets its own trend."
      />
    </Sheet>
  );
}
