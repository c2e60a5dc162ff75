// A lesson's charts and cards, and an event's files.

import { h } from "../dom.js";
import { percent, t, tc, withLabel } from "../words.js";
import { eventMarks } from "./gradebook-files.js";
import { button, cells, note, row, section, table } from "./parts.js";
import { download } from "./server.js";

const shape = ([tag, attributes, words, inside], more) => h(tag, { ...attributes, ...more }, words, inside.map((one) => shape(one)));
export const chartPicture = ({ chart, svg }) =>
  shape(svg, { "class": "chart", "aria-label": withLabel(chart.title, chart.series.map((one) => one.name).join(", ")) });

function figures({ title, ticks, series, x_label: across, y_label: measure, hatching }) {
  // Translators: In brackets after a percentage: how many students it rests on, with a warning that they are few.
  const few = (count) => t("{number}, few", { number: count });
  const reading = ([, value, students, faint, hatched]) =>
    `${t("{number}%", { number: value })} (${faint ? few(students) : students})${hatched ? ` · ${withLabel(hatching, percent(hatched / value))}` : ""}`;
  const rows = ticks.map((tick, x) => h("tr", h("th", { scope: "row" }, tick),
    cells(...series.map(({ points }) => points.filter(([at]) => at === x).map(reading).join("")))));
  return h("details", h("summary", t("The figures")), note(h("b", measure), " · ", t("In brackets: how many students.")), table(t("{title}, in figures", { title }), [across, ...series.map((one) => one.name)], rows));
}

export const card = ({ title, finding, question, picture: src }) =>
  h("article.card", h("h3", title), h("p", { dir: "auto" }, finding), src && h("img", { src, alt: t("The question's picture") }), h("p", h("b", question)));

export function results({ charts, cards, population }) {
  return [
    charts.map((drawn) => section(drawn.chart.title, chartPicture(drawn), figures(drawn.chart))),
    cards.length > 0 && section(t("To discuss"), cards.map(card)),
    population.length > 0 && section(t("Whom the class played most like"),
      table(t("Strategies"), [t("Strategy"), t("Students")], population.map(([, title, count]) => h("tr", cells(title, count)))),
      note(t("Each student counts once, under the strategy that best fits their moves."))),
  ];
}

/** What a download is, as the end of its name. */
const fileWord = (what) => ({
  marks: tc("in a file's name", "marks"), moves: tc("in a file's name", "moves"),
  credit: tc("in a file's name", "credit"), handout: tc("in a file's name", "handout"),
})[what];

export function files({ event, kind, file_stem: stem, class_name: className }) {
  const save = (what, ending) => () => download("file", { event, kind: what, xlsx: ending === "xlsx" }, `${stem}-${fileWord(what)}.${ending}`);
  const sheet = (what, words) => row(button(`${words} (Excel)`, save(what, "xlsx")), button("CSV", save(what, "csv"), { label: `${words} (CSV)`, kind: "quiet" }));
  const forSchool = className && eventMarks(event);
  if (kind === "quiz") return h(".files", sheet("marks", tc("a pupil's grades", "Marks")), sheet("moves", t("Every answer")), forSchool);
  return h(".files", ["lesson", "class"].includes(kind) && button(t("Handout"), save("handout", "html"), { kind: "go" }), sheet("credit", t("Credit sheet")), sheet("moves", t("Every move")), forSchool);
}
