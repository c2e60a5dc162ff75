// @ts-check
// Earlier events: their reports and their files, and picking up one that was never finished.

/** @import { DrawnReport, EventHead } from "../wire.js" */
/** @import { Place } from "./router.js" */
import { h } from "../dom.js";
import { date, t, tc, tn } from "../words.js";
import { savedDesk, savedReport } from "./desk.js";
import { loadNights, nightPicture, nightsSection } from "./nights.js";
import { newPaging, paged } from "./paging.js";
import { button, note, row, section } from "./parts.js";
import { savedRaces } from "./race.js";
import { eventReport } from "./report.js";
import { files } from "./results.js";
import { go } from "./router.js";
import { ask, look, Refusal, room, turns } from "./server.js";

/** @type {{events: EventHead[] | null, fault: string, opened: {head: EventHead, report: DrawnReport} | null}} */
const view = { events: null, fault: "", opened: null };
const paging = newPaging();
const takeTurn = turns();
const A_PAGE = 20;

/** @param {Place} place */
export async function loadRecords(place) {
  const { event } = place;
  const { isLatest } = takeTurn();
  Object.assign(view, { opened: null, fault: "" });
  try {
    const stale = event ? !view.events?.some((one) => one.event === event) : !place.night;
    [view.events] = await Promise.all([stale ? ask("events") : view.events, event || loadNights(place)]);
    if (!event) return;
    const head = view.events?.find((one) => one.event === event);
    if (!head) throw new Refusal({ code: "not_found", reason: t("That event is not in the records.") });
    const report = await savedReport(event);
    if (isLatest()) view.opened = { head, report };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isLatest()) view.fault = error.message;
  }
}

/** @type {(head: EventHead) => string} */
const dateOf = ({ at }) => date(at, { dateStyle: "medium", timeStyle: "short" });

/** @type {(head: EventHead) => "" | "live" | "unfinished"} */
function stateOf({ event, over }) {
  if (room.event?.event === event) return room.event.phase === "over" ? "" : "live";
  return over ? "" : "unfinished";
}

/** @type {(head: EventHead) => unknown} */
function about(head) {
  const state = stateOf(head);
  return note(head.class_name && [h("bdi", head.class_name), " · "],
    `${dateOf(head)} · ${tn("{count} player", "{count} players", head.players)} `,
    state === "live" ? h("span.status.here", t("Under way")) : state && h("span.status.unnamed", t("Unfinished")));
}

/** @type {(head: EventHead) => unknown} */
function pickUpButton(head) {
  const pickUp = async () => {
    await ask("pick-up", { event: head.event });
    await look();
    go("room");
  };
  const label = `${tc("carry on an unfinished event", "Pick it up")}: ${head.title}, ${dateOf(head)}`;
  return stateOf(head) === "unfinished" && button(tc("carry on an unfinished event", "Pick it up"), pickUp, { label });
}

/** @type {(head: EventHead) => unknown} */
function saved(head) {
  const { event, title, kind } = head;
  const open = () => go("records", { event });
  const results = kind !== "party" &&
    button(t("Results"), open, { label: t("Results of {title}, {date}", { title, date: dateOf(head) }) });
  return h("article.lesson", { key: event }, h("h3", title), about(head),
    row(results, pickUpButton(head)), files(head));
}

/** @param {Place} place */
export function recordsTab(place) {
  const all = button(t("◀ All records"), () => go("records"));
  const { events, opened } = view;
  if (opened) {
    const { head } = opened;
    return [
      section(head.title, about(head),
        stateOf(head) === "unfinished" && note(t("These are its results up to where it stopped.")),
        files(head), row(all, pickUpButton(head))),
      eventReport(opened.report, savedDesk(head, (report) => (opened.report = report))),
    ];
  }
  if (view.fault) {
    const again = button(t("Try again"), () => loadRecords(place));
    return section(tc("saved results", "Records"), h("p.problem", view.fault),
      row((place.event || place.night) && all, again));
  }
  if (place.night) return nightPicture();
  if (!events || place.event) return section(tc("saved results", "Records"), note(t("Reading the records…")));
  const { shown, isLong, search, pages } = paged(events, paging, t("Find a class, a title or a date"),
    (one) => `${one.class_name} ${one.title} ${dateOf(one)}`, A_PAGE);
  return [nightsSection(place), savedRaces(), section(tc("saved results", "Records"), isLong && row(search),
    events.length ? h(".grid", shown.map(saved)) : note(t("No event has been played on this computer yet.")), pages)];
}
