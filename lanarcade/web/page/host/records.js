// @ts-check
// Earlier events: their reports and their files, and picking up one that was never finished.

/** @import { DrawnReport, EventHead } from "../wire.js" */
import { h } from "../dom.js";
import { savedDesk, savedReport } from "./desk.js";
import { button, note, plural, row, section } from "./parts.js";
import { eventReport } from "./report.js";
import { files } from "./results.js";
import { ask, look, Refusal, room } from "./server.js";

/** @type {{events: EventHead[] | null, fault: string, opened: {head: EventHead, report: DrawnReport} | null}} */
const view = { events: null, fault: "", opened: null };

export async function loadRecords() {
  Object.assign(view, { opened: null, fault: "" });
  try {
    view.events = await ask("events");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    view.fault = error.message;
  }
}

/** @type {(head: EventHead) => string} */
const dateOf = ({ at }) => new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(head: EventHead) => "" | "Under way" | "Unfinished"} */
function stateOf({ event, over }) {
  if (room.event?.event === event) return room.event.phase === "over" ? "" : "Under way";
  return over ? "" : "Unfinished";
}

/** @type {(head: EventHead) => unknown} */
function about(head) {
  const state = stateOf(head);
  return note(`${dateOf(head)} · ${plural(head.players, "player")} `,
    state && h("span.status", { class: state === "Unfinished" ? "unnamed" : "here" }, state));
}

/** @type {(head: EventHead) => unknown} */
function pickUpButton(head) {
  const pickUp = async () => {
    await ask("pick-up", { event: head.event });
    await look();
    location.hash = "#room";
  };
  const label = `Pick it up: ${head.title}, ${dateOf(head)}`;
  return stateOf(head) === "Unfinished" && button("Pick it up", pickUp, { label });
}

/** @type {(head: EventHead) => unknown} */
function saved(head) {
  const { event, title, kind } = head;
  const open = async () => {
    view.opened = { head, report: await savedReport(event) };
    scrollTo(0, 0);
  };
  const results = kind !== "party" && button("Results", open, { label: `Results of ${title}, ${dateOf(head)}` });
  return h("article.lesson", { key: event }, h("h3", title), about(head),
    row(results, pickUpButton(head)), files(event, title, kind));
}

export function recordsTab() {
  const { events, opened } = view;
  if (opened) {
    const { head } = opened;
    return [
      section(head.title, about(head),
        stateOf(head) === "Unfinished" && note("These are its results up to where it stopped."),
        files(head.event, head.title, head.kind), row(button("◀ All records", loadRecords), pickUpButton(head))),
      eventReport(opened.report, savedDesk(head.event, (report) => (opened.report = report))),
    ];
  }
  if (view.fault) return section("Records", h("p.problem", view.fault), row(button("Try again", loadRecords)));
  if (!events) return section("Records", note("Reading the records…"));
  return section("Records",
    events.length ? h(".grid", events.map(saved)) : note("No event has been played on this computer yet."));
}
