// Earlier events: their results, and their files.

import { h } from "../dom.js";
import { button, note, plural, row, section } from "./parts.js";
import { quizReport } from "./quiz-report.js";
import { files, results } from "./results.js";
import { ask, isNarrow } from "./server.js";

const view = { events: null, opened: null };

export async function loadRecords() {
  view.opened = null;
  view.events = await ask("events");
}

function saved({ event, title, at, players, kind }) {
  const reopen = async () => (view.opened = { event, title, kind, ...(await ask("results", { event, narrow: isNarrow() })) });
  const when = new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h("article.lesson", { key: event }, h("h3", title), note(`${when} · ${plural(players, "player")}`),
    kind !== "party" && row(button("Results", reopen, { label: `Results of ${title}, ${when}` })), files(event, title, kind));
}

export function recordsTab() {
  const { events, opened } = view;
  if (opened) {
    return [section(opened.title, files(opened.event, opened.title, opened.kind), row(button("◀ All records", () => (view.opened = null)))), opened.report ? quizReport(opened.report, false) : results(opened.results)];
  }
  return section("Records", !events ? note("Reading the records…") : events.length ? h(".grid", events.map(saved)) : note("No event has been played on this computer yet."));
}
