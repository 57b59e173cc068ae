// The phone's real outbox, courier and view, with no browser around them. `AppSimulation.swift` sends one
// order a line, and also plays the relay: a request goes out as a line, and the next line is its reply.

import { webcrypto } from "node:crypto";
import { createInterface } from "node:readline";
import { Refusal } from "../src/daemon/link";
import { Courier } from "../src/phone/courier";
import { newKept } from "../src/phone/kept";
import { withAction, withActionAgain, withoutDeed } from "../src/phone/outbox";
import { paired, readLink } from "../src/phone/pairing";
import { lastFastIn } from "../src/phone/view/model";
import { predict } from "../src/phone/view/prediction";
import { readWords } from "../src/phone/words";

// Node 18 has no global for it.
globalThis.crypto ??= webcrypto;

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const pages = new Map();
let now = 0;
let ids = 0;

const say = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const newID = () => `00000000-0000-4000-8000-${String(++ids).padStart(12, "0")}`;

async function hear() {
  const { value, done } = await lines.next();
  if (done) process.exit(0);
  return JSON.parse(value);
}

async function fetch(url, { method = "GET", body }) {
  say({ fetch: { url, method, body } });
  const reply = await hear();
  if (!reply.status) throw new TypeError("Failed to fetch");
  return new Response(reply.body, { status: reply.status });
}

function newPage() {
  const page = { kept: newKept(newID()) };
  const update = async (change) => {
    page.kept = { ...page.kept, ...change(page.kept) };
    return page.kept;
  };
  page.reload = () => {
    page.courier = new Courier({
      vault: { read: async () => page.kept, update },
      fetch,
      now: () => now,
      newID,
    });
  };
  page.reload();
  return page;
}

function changeLog(page, change) {
  const { view, log } = page.kept;
  page.kept = { ...page.kept, log: change(log, predict(view, log), { now, id: newID() }) };
}

function changeDeeds(page, change) {
  changeLog(page, (log) => ({ ...log, deeds: log.deeds.flatMap(change) }));
}

const orders = {
  begin() {
    pages.clear();
    ids = 0;
  },
  async pair(page, { link }) {
    page.kept = { ...page.kept, ...paired(page.kept, await readLink(link, "https://app.example/")) };
  },
  round: (page) => page.courier.round(),
  reload: (page) => page.reload(),
  send(page, { parse, action }) {
    const whole = { ...(parse && readWords(parse).action), ...action };
    changeLog(page, (log, model, stamp) => withAction(log, model, whole, stamp));
  },
  sendAgain: (page, { number }) =>
    changeLog(page, (log, model, stamp) => withActionAgain(log, model, number, stamp)),
  discard: (page, { number }) => changeLog(page, (log) => withoutDeed(log, number)),

  // These two switch a safeguard off.
  dropPosted(page) {
    const isPosted = ({ stage, entry }) => stage === "waiting" && entry.number <= page.kept.log.postedUpTo;
    changeDeeds(page, (deed) => (isPosted(deed) ? [] : deed));
  },
  dropGuards(page) {
    changeDeeds(page, ({ entry, ...deed }) => ({
      ...deed,
      entry: { ...entry, isOfOwnRecord: false, request: { ...entry.request, replaces: undefined } },
    }));
  },
};

function shown({ kept: { view, log, contact } }) {
  const common = { deeds: log.deeds, trouble: contact.trouble };
  if (!view) return common;
  const model = predict(view, log);
  return {
    ...common,
    running: model.running,
    lastFast: lastFastIn(model),
    fasts: [...model.fasts.values()],
    todos: [...model.todos.values()].map(({ todo }) => todo),
    entries: [...model.entries.values()],
    readings: [...model.readings.values()].map(({ reading }) => reading),
  };
}

for (;;) {
  const order = await hear();
  now = order.now;
  const page = pages.get(order.page) ?? newPage();
  pages.set(order.page, page);
  let refusal: string | undefined;
  try {
    await orders[order.do](page, order);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error.message;
  }
  say({ shown: shown(page), refusal });
}
