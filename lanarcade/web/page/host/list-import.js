// @ts-check
// Pasting or dropping a class list, and checking how it was read before it is used.

import { h } from "../dom.js";
import { thisTab } from "../storage.js";
import { language, t, tc, tn } from "../words.js";
import {
  button, cells, checkbox, dropZone, fileButton, input, labelled, note, row, select, table,
} from "./parts.js";
import { ask, attempt, encoded, redraw, room } from "./server.js";

/**
 * @typedef {{ name: string, student_id?: string, email?: string, cells?: string[][] }} Student
 * @typedef {{ sheet?: string, encoding?: string, first_row?: number, uses?: string[],
 *   left_out?: number[], kept?: number[] }} Choices
 * @typedef {{ number: number, text: string, why_not: string, can_tick: boolean }} Line
 * @typedef {{ students: Student[], lines: Line[], notes: string[], unclear: string, chosen: Required<Choices>,
 *   sheets: string[], sample: [number, string[]][] }} Reading
 * @typedef {{ text?: string, file?: string }} Source
 */

const usesOfColumns = () => Object.entries({
  "": t("Not used"), name: t("Name"), id: t("Student id"), email: t("E-mail"),
  // Translators: A column of a class list that is only kept, to be written back in a file of marks.
  keep: t("Export only"),
});
const headedFields = () =>
  /** @type {const} */ ([["name", t("Name")], ["student_id", t("Student id")], ["email", t("E-mail")]]);
const encodings = () => Object.entries({
  "": t("Automatic"), "utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)", "windows-1252": t("Western European"),
  "mac-roman": t("Western European (Mac)"), "windows-1250": t("Central European"), "windows-1257": t("Baltic"),
  "windows-1254": t("Turkish"), "windows-1253": t("Greek"), "windows-1251": t("Cyrillic"),
  "windows-1255": t("Hebrew"), "windows-1256": t("Arabic"), "windows-1258": t("Vietnamese"), "cp874": t("Thai"),
  "gb18030": t("Chinese, simplified"), "big5": t("Chinese, traditional"),
  "cp932": t("Japanese"), "cp949": t("Korean"),
});

/** @type {{ text: string, source: Source | null, choices: Choices }} */
const draft = { text: "", source: null, choices: {}, ...thisTab.get("list") };
/** @type {Reading | null} */
let reading = null;
let asked = 0;
let answered = 0;
let readIn = ""; // The language of the latest reading.

const remember = () => thisTab.set("list", draft);

/**
 * Choices may be made faster than they are answered, so only the last answer counts.
 * @type {(source: Source, choices?: Choices) => Promise<void>}
 */
async function read(source, choices = {}) {
  const turn = ++asked;
  readIn = language();
  const before = draft.choices;
  draft.choices = choices;
  redraw();
  try {
    const answer = await ask("read-roster", { ...source, choices });
    if (turn === asked) [reading, draft.source] = [answer, source];
  } catch (error) {
    if (turn === asked) Object.assign(draft, { choices: before, source: reading && draft.source });
    throw error;
  } finally {
    answered = Math.max(answered, turn);
    remember();
  }
}

/** @param {File} file */
const readFile = async (file) => read({ file: await encoded(file, room.most.roster_bytes) });
/** @param {Choices} changes */
const choose = (changes) => read(draft.source ?? {}, { ...draft.choices, ...changes });

function close() {
  Object.assign(draft, { source: null, choices: {} });
  reading = null;
  answered = ++asked;
  remember();
}

/** @param {Reading} shown */
function settings({ chosen, sheets }) {
  const openSheet = (/** @type {string} */ sheet) => read(draft.source ?? {}, { sheet });
  const recode = (/** @type {string} */ encoding) => choose({ encoding });
  const onchange = attempt((/** @type {any} */ { target }) =>
    choose({ first_row: Math.min(Math.max(Math.trunc(target.value), 0), 2 ** 20) }));
  const first = h("input", { type: "number", min: 1, value: chosen.first_row, key: chosen.first_row, onchange });
  return row(
    sheets.length > 1 && labelled(tc("of a spreadsheet", "Sheet"),
      select(chosen.sheet, sheets.map((name) => [name, name]), openSheet)),
    labelled(t("The first student is in row"), first),
    chosen.encoding !== "" && labelled(t("Encoding"), select(draft.choices.encoding ?? "", encodings(), recode)),
  );
}

/** @param {Reading} shown */
function columns({ chosen, sample }) {
  const uses = chosen.uses.map((use, place) => draft.choices.uses?.[place] ?? use);
  const pickers = uses.map((use, place) => {
    const point = (/** @type {string} */ to) => choose({ uses: uses.map((old, at) => (at === place ? to : old)) });
    return select(use, usesOfColumns(), point, { "aria-label": t("Column {number}", { number: place + 1 }) });
  });
  const rows = sample.map(([number, values]) =>
    h("tr", { class: number < chosen.first_row && "headings" }, cells(number, ...values)));
  return table(t("The first rows"), [t("Row"), ...pickers], rows, "list-columns");
}

/** @type {(line: Line) => any} */
function tick({ number, why_not, can_tick }) {
  if (!can_tick) return h("span.no-tick", `${number}`);
  const { left_out = [], kept = [] } = draft.choices;
  const others = (/** @type {number[]} */ rows) => rows.filter((one) => one !== number);
  const set = (/** @type {boolean} */ on) => choose(on
    ? { left_out: others(left_out), kept: [...others(kept), number] }
    : { left_out: [...others(left_out), number], kept: others(kept) });
  const ticked = !left_out.includes(number) && (kept.includes(number) || !why_not);
  return checkbox(`${number}`, ticked, set, { "aria-label": t("Row {number}", { number }) });
}

/** @param {Reading} shown */
function everyRow({ students, lines }) {
  const fields = headedFields().filter(([field]) => field === "name" || students.some((one) => one[field]));
  let next = 0;
  const rows = lines.map((line) => {
    const student = line.why_not ? null : students[next++];
    return h("tr", { key: line.number, class: line.why_not && "unused" }, h("td", tick(line)), student
      ? cells(...fields.map(([field]) => student[field] ?? ""))
      : h("td", { colspan: fields.length }, h("bdi", line.text), h("small", line.why_not)));
  });
  return table(t("Every row"), [t("Row"), ...fields.map(([, heading]) => heading)], rows, "list-rows");
}

/** @type {(shown: Reading, take: (students: Student[]) => unknown) => any[]} */
function preview(shown, take) {
  const { students, lines, notes, unclear, chosen } = shown;
  const use = async () => {
    await take(students);
    draft.text = "";
    close();
  };
  const unused = lines.filter((line) => line.why_not && line.number >= chosen.first_row).length;
  const found = tn("{count} student found", "{count} students found", students.length);
  // Translators: The blank {found} is the phrase "3 students found".
  const andLeft = tn("{found}, and {count} row left out", "{found}, and {count} rows left out", unused, { found });
  const off = !students.length || answered < asked;
  const pointed = chosen.uses.includes("name");
  return [
    unclear ? h("p.problem", { role: "alert" }, unclear) : h("p.count", { role: "status" }, unused ? andLeft : found),
    settings(shown),
    columns(shown),
    pointed && notes.length > 0 && h("ul.notes", notes.map((line) => h("li", line))),
    pointed && [note(t("Untick anyone who is not a student.")), everyRow(shown)],
    row(button(t("Use this list"), use, { kind: "go", off }), button(t("Cancel"), close)),
  ];
}

/**
 * `take` gets the ticked students, and may refuse them. `before` stands above the box for pasting.
 * @type {(take: (students: Student[]) => unknown, options?: { before?: any }) => any}
 */
export function listImport(take, { before = null } = {}) {
  const label = t("Paste the names, one on each line, with or without student ids");
  // The page has been reloaded, or its language has changed.
  if (draft.source && readIn !== language()) attempt(read)(draft.source, draft.choices);
  const type = (/** @type {string} */ typed) => {
    draft.text = typed;
    remember();
  };
  return h(".list-import", dropZone(readFile), reading ? preview(reading, take) : [
    before,
    labelled(label, input("textarea", draft.text, type, { rows: 6 })),
    row(
      button(t("Read the list"), () => read({ text: draft.text }), { kind: "go", off: !draft.text.trim() }),
      fileButton(t("Choose a file"), readFile),
      note(t("Or drop a CSV, Excel or text file here.")),
    ),
  ]);
}
