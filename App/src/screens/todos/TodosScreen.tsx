import { useState } from "react";
import { Choices, chosenAmong, MoreButton, SearchBox } from "../../components/Controls";
import { Card, Empty, PhoneHasPart, Refused, Screen } from "../../components/Layout";
import { TypedLine } from "../../components/TypedLine";
import type { Queries, Results } from "../../daemon/schema";
import { useQuery } from "../../state/query";
import { setOptions, useRoute } from "../../state/route";
import { useSession } from "../../state/session";
import { BulkChange } from "./BulkChange";
import { TodoList } from "./TodoList";

type ListName = "open" | "waiting" | "blocked" | "done";

const lists: Record<ListName, Queries["todos"]> = {
  open: { filter: "active" },
  waiting: { filter: "active", waiting: "only" },
  blocked: { filter: "active", blocked: "only" },
  done: { filter: "completed" },
};

const emptyTitles: Record<ListName, string> = {
  open: "Nothing to do",
  waiting: "Nothing is hidden until a later day",
  blocked: "Nothing waits for another to-do",
  done: "Nothing completed yet",
};

const pageSize = 40;

export function TodosScreen(): JSX.Element {
  const { isPhone } = useSession();
  const counts = useQuery("todo.counts", {}).value;
  const choices = listChoices(counts);
  const list = chosenAmong(choices, useRoute().options.list, "open");
  const [filter, setFilter] = useState("");
  const isFiltered = filter.trim() !== "";
  const parsed = useQuery("parse", isFiltered ? { as: "filter", text: filter } : undefined);
  const conditions = (parsed.value?.query ?? {}) as Queries["todos"];
  const hasAny =
    counts !== undefined && counts.open + counts.waiting + (counts.blocked ?? 0) + counts.completed > 0;

  const help = (
    <>
      Words such as <code>+shop</code> <code>due:fri</code> <code>pri:A</code> <code>repeat:weekly</code> are
      understood.
    </>
  );
  return (
    <Screen title="To-dos">
      <div className="stack narrow">
        <Card>
          <TypedLine
            label="Add a to-do"
            placeholder="Add a to-do"
            draft="todo"
            grammar={{ as: "todo" }}
            done="Added the to-do."
            help={help}
          />
        </Card>
        <Card>
          {hasAny && (
            <div className="toolbar">
              <Choices
                label="List"
                choices={choices}
                chosen={list}
                onChoose={(next) => setOptions({ list: next })}
              />
              <SearchBox
                label="Filter"
                placeholder={isPhone ? "Filter: words, +tag" : "Filter: words, +tag, due:week"}
                value={filter}
                onChange={setFilter}
              />
            </div>
          )}
          {parsed.value && !isPhone && <BulkChange question={{ ...lists[list], ...conditions }} />}
          {parsed.error ? (
            <p className="soft">{parsed.error}</p>
          ) : (
            <Todos
              key={list}
              question={{ ...lists[list], ...conditions }}
              emptyTitle={isFiltered ? "No to-do matches" : emptyTitles[list]}
              total={counts?.[list === "done" ? "completed" : list] ?? 0}
            />
          )}
        </Card>
      </div>
    </Screen>
  );
}

function listChoices(counts: Results["todo.counts"] | undefined): [ListName, string][] {
  const named = (name: string, count = 0): string =>
    count > 0 ? `${name} ${count.toLocaleString("en")}` : name;
  const choices: [ListName, string][] = [
    ["open", named("Open", counts?.open)],
    ["waiting", named("Waiting", counts?.waiting)],
    ["blocked", named("Blocked", counts?.blocked)],
    ["done", named("Done", counts?.completed)],
  ];
  return choices.filter(([name]) => name !== "blocked" || counts?.blocked);
}

interface TodosProps {
  question: Queries["todos"];
  emptyTitle: string;
  /** How many the list has without a filter. */
  total: number;
}

/** The daemon says which are overdue, so those are asked for by themselves. */
function Todos({ question, emptyTitle, total }: TodosProps): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  // One more than is shown tells whether there are more.
  const limit = shown + 1;
  const overdue = useQuery("todos", { ...question, overdue: true, limit });
  const others = useQuery("todos", { ...question, overdue: false, limit: question.overdue ? 0 : limit });
  if (!overdue.value || !others.value) return <Refused message={overdue.error ?? others.error} />;

  // For a moment after a change, one answer can be newer than the other.
  const overdueIDs = new Set(overdue.value.map(({ id }) => id));
  const todos = [...overdue.value, ...others.value.filter(({ id }) => !overdueIDs.has(id))];
  return (
    <>
      {todos.length === 0 && <Empty icon="todos" title={emptyTitle} />}
      <TodoList todos={todos.slice(0, shown)} isOverdue={({ id }) => overdueIDs.has(id)} />
      {todos.length > shown && <MoreButton onClick={() => setShown(shown + pageSize)} />}
      <PhoneHasPart isSo={todos.length <= shown && todos.length < total}>
        There may be more on the computer.
      </PhoneHasPart>
    </>
  );
}
