// Importing a question file: how it was read, pointing at its columns, and the right answers before anyone sees them.

import { h } from "../dom.js";
import { button, cells, checkbox, labelled, note, plural, row, section, select, table } from "./parts.js";
import { openPack } from "./quiz-draft.js";
import { Refusal, ask, encoded, tell } from "./server.js";

const MOST_BYTES = 20 * 2 ** 20;
const PREVIEWED = 5;
const ROLES = [["", "Not used"], ["question", "Question"], ["choice", "A choice"], ["correct", "Right answer"], ["wrong", "A wrong answer"], ["type", "Kind"],
  ["tolerance", "Tolerance"], ["points", "Points"], ["time", "Time"], ["picture", "Picture"], ["explanation", "Explanation"]];
let importing = null;

export const isImporting = () => Boolean(importing);

async function read(upload, hints) {
  const latest = { upload, hints, found: importing?.found };
  if (importing) importing = latest; // A second column may be picked before the first is answered.
  const found = await ask("read-questions", { ...upload, hints });
  if (!latest.found || importing === latest) importing = { upload, hints, found };
}

export async function importFiles(_, files) {
  const isPicture = (file) => file.type.startsWith("image/");
  const [main, ...others] = files.filter((file) => !isPicture(file));
  if (!main || others.length) throw new Refusal({ reason: "Choose one question file, with any pictures that it names." });
  if (files.reduce((sum, file) => sum + file.size, 0) > 2 * MOST_BYTES) throw new Refusal({ reason: "Those files come to more than 40 MB." });
  tell(`Reading ${main.name}…`);
  const beside = await Promise.all(files.filter(isPicture).map(async (file) => [file.name, await encoded(file, 2 * MOST_BYTES)]));
  await read({ name: main.name, file: await encoded(main, MOST_BYTES), beside: Object.fromEntries(beside) }, {});
  tell("");
}

/** As they are now, which may be later than the last frame. */
function pointed() {
  const { hints, found: { layout } } = importing;
  const { columns, first_row: firstRow } = hints.columns ? hints : layout;
  return { ...hints, columns: layout.sample[0][1].map((_, place) => columns[place] ?? ""), first_row: firstRow };
}

function pickers({ upload, found: { layout: { sample } } }) {
  const { columns: roles, first_row: firstRow } = pointed();
  const point = (changes) => read(upload, { ...pointed(), ...changes });
  const headings = roles.map((role, place) => select(role, ROLES, (picked) => point({ columns: pointed().columns.map((old, at) => (at === place ? picked : old)) }), { "aria-label": `Column ${place + 1}` }));
  const starts = [...new Set([...sample.map(([number]) => number), firstRow])].map((number) => [number, number]);
  return [
    h("h3", "What each column holds"),
    table("The first rows", ["Row", ...headings], sample.map(([number, values]) => h("tr", { class: number < firstRow && "left-out" }, cells(number, ...values)))),
    labelled("The first question is in row", select(firstRow, starts, (number) => point({ first_row: number }))),
  ];
}

function asRead({ question, type, choices = [], correct = [], answers, answer }) {
  const right = [correct].flat();
  const typed = answers ?? (answer ? [answer] : []);
  return h("li", h("p.kept", { dir: "auto" }, question), h(".row", choices.map((words, at) => h("span.status", { class: right.includes(at + 1) && "here" }, right.includes(at + 1) && "✓ ", words)),
    typed.map((words) => h("span.status.here", "✓ ", words)), right.length > 1 && note(type === "several" ? "All of them must be picked." : "Any one of them counts.")));
}

export function importPreview() {
  const { upload, hints, found: { summary, details, layout, title, questions } } = importing;
  const open = () => {
    openPack({ title: title || upload.name.replace(/\.[^.]*$/, "").slice(0, 30), questions, report: [summary, ...details] });
    importing = null;
  };
  return section(`Importing ${upload.name}`,
    questions.length ? h("p.count", { role: "status" }, summary) : h("p.problem", { role: "alert" }, summary.replace(/ Point at the columns.*/, " Point at the columns below.").replace(/say so on the host.*/, "tick the box below.")),
    details.length > 0 && h("ul.notes", details.map((line) => h("li", line.replace(/say so on the host.*/, "tick the box below.")))),
    layout?.sample.length > 0 && pickers(importing),
    checkbox("This file counts its choices from 0", hints.counts_from === 0, (on) => read(upload, { ...hints, counts_from: on ? 0 : null })),
    questions.length > 0 && [h("h3", "Are the right answers ticked?"), h("ol.as-read", questions.slice(0, PREVIEWED).map(asRead)),
      questions.length > PREVIEWED && note(`And ${plural(questions.length - PREVIEWED, "more question")}.`)],
    row(button("Open in the editor", open, { kind: "go", off: !questions.length }), button("Cancel", () => (importing = null))));
}
