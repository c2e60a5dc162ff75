// @ts-check
// The preview of an import: what must be picked, how the file is read, what was not used, and each question.

/** @import { Fork, Layout } from "../wire.js" */
/** @import { Hints, Importing } from "./quiz-import.js" */
/**
 * @typedef {object} Actions
 * @property {(changes: Hints) => Promise<void>} change
 * @property {() => Hints} hints As they are now, which may be later than the last frame.
 * @property {(at: number, ticked: boolean) => void} tick
 * @property {() => unknown} finish
 * @property {() => unknown} close
 * @property {() => unknown} edit
 */

import { h } from "../dom.js";
import { t, tc, tn, withLabel, withParts } from "../words.js";
import { button, cells, checkbox, labelled, note, select, table } from "./parts.js";

const usesOfColumns = () => [
  ["", t("Not used")],
  ["question", t("Question")],
  ["choice", t("A choice")],
  ["correct", t("Right answer")],
  ["wrong", t("A wrong answer")],
  ["type", t("Kind")],
  ["tolerance", t("Tolerance")],
  ["points", t("Points")],
  ["time", t("Time")],
  ["picture", t("Picture")],
  ["explanation", t("Explanation")],
];
const separators = () => [
  ["", t("Automatic")],
  ["|", t("A bar |")],
  [";", t("A semicolon ;")],
  [",", t("A comma ,")],
  ["/", t("A slash /")],
  ["\n", t("A line break")],
];
const encodings = () => [
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["cp1252", t("Western European")],
  ["mac-roman", t("Western European (Mac)")],
  ["cp850", t("Western European (DOS)")],
  ["cp1250", t("Central European")],
  ["cp1257", t("Baltic")],
  ["cp1251", t("Cyrillic")],
  ["cp1253", t("Greek")],
  ["cp1254", t("Turkish")],
  ["cp1255", t("Hebrew")],
  ["cp1256", t("Arabic")],
  ["cp874", t("Thai")],
  ["cp1258", t("Vietnamese")],
  ["gb18030", t("Chinese, simplified")],
  ["cp950", t("Chinese, traditional")],
  ["cp932", t("Japanese")],
  ["cp949", t("Korean")],
];

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(fork: Fork, hints: Hints, act: Actions) => unknown} */
function twoWays({ name, asks, place, question, choices, ways }, hints, act) {
  const picked = hints.picks?.[name];
  /** @param {Fork["ways"][number]} way */
  const option = ({ value, words, answer }) =>
    checkbox(
      h(
        "span",
        h("strong", words),
        h("span.outcome", answer ? withParts(t("The answer is {answer}"), { answer: h("bdi", answer) })
          : t("This is not asked")),
      ),
      picked === value,
      () => act.change({ picks: { ...act.hints().picks, [name]: value } }),
      { type: "radio", name },
    );
  return h(
    "fieldset.fork",
    { key: name, class: !picked && "open" },
    h("legend", asks),
    h("p.kept", h("span.note", `${capital(place)}: `), h("bdi", question)),
    choices.length > 0 &&
      h(
        ".row",
        choices.map((words) => h("span.status", { dir: "auto" }, words)),
      ),
    h(".ways", ways.map(option)),
  );
}

/** @type {(importing: Importing, act: Actions) => unknown[]} */
function settings({ upload, hints, found: { layout, sheets, encoding } }, { change }) {
  const number = layout?.header_row;
  const automatic = number ? t("Automatic (row {number})", { number }) : t("Automatic (none)");
  const rows = [
    [null, (hints.header_row ?? null) === null ? automatic : t("Automatic")],
    [0, t("There is none")],
    ...(layout?.rows ?? []).map(([number, start]) => [number, withLabel(t("Row {number}", { number }), start)]),
  ];
  return [
    sheets.length > 1 &&
      labelled(
        tc("of a spreadsheet", "Sheet"),
        select(
          hints.sheet ?? "",
          [["", t("All that have a header")], ...sheets.map((name) => [name, name])],
          (/** @type {string} */ name) => change({ sheet: name, columns: [], header_row: null }),
        ),
      ),
    layout &&
      labelled(
        t("Header row"),
        select(hints.header_row ?? null, rows, (/** @type {number | null} */ row) => change({ header_row: row })),
      ),
    layout &&
      labelled(
        t("Separator in a cell"),
        select(hints.separator ?? "", separators(), (/** @type {string} */ separator) => change({ separator })),
      ),
    encoding &&
      !upload.pasted &&
      labelled(
        t("Encoding, if letters look wrong"),
        select(
          hints.encoding ?? "",
          [["", hints.encoding ? t("Automatic") : `${t("Automatic")} (${encoding})`], ...encodings()],
          (/** @type {string} */ name) => change({ encoding: name }),
        ),
      ),
  ];
}

/** @type {(importing: Importing, layout: Layout, act: Actions) => unknown} */
function columns({ found: { sheets, sheet, forks } }, { columns: guessed, header_row: header, sample }, act) {
  const roles = () =>
    sample[0][1].map((_, place) => (act.hints().columns?.length ? act.hints().columns : guessed)?.[place] ?? "");
  const isInDoubt = forks.some(({ name }) => name === "top-row");
  /** @type {(place: number, role: string) => unknown} */
  const point = (place, role) =>
    act.change({
      header_row: act.hints().header_row ?? (header && !isInDoubt ? header : null),
      columns: roles().map((old, at) => (at === place ? role : old)),
    });
  const headings = roles().map((role, place) =>
    select(role, usesOfColumns(), (/** @type {string} */ picked) => point(place, picked), {
      "aria-label": t("Column {number}", { number: place + 1 }),
    }),
  );
  return table(
    sheets.length > 1 ? `${t("The first rows")} (${sheet})` : t("The first rows"),
    [t("Row"), ...headings],
    sample.map(([number, values]) => h("tr", { class: number === header && "titles" }, cells(number, ...values))),
    "sample",
  );
}

/** @type {(item: any, place: string, ticked: boolean, set: (ticked: boolean) => void) => unknown} */
function asRead({ question, type, choices = [], correct = [], answers, answer, explanation }, place, ticked, set) {
  const right = [correct].flat();
  /** @type {(words: string, isRight: boolean) => unknown} */
  const chip = (words, isRight) => h("span.status", { class: isRight && "here", dir: "auto" }, isRight && "✓ ", words);
  const several = type === "several" ? t("All must be picked") : t("Any one counts");
  const how = right.length > 1 ? several : !choices.length && tc("kind of answer", "Typed");
  return h(
    "li",
    { class: !ticked && "unticked" },
    checkbox(h("span.kept", { dir: "auto" }, question), ticked, set),
    h(
      ".row",
      choices.map((/** @type {string} */ words, /** @type {number} */ at) => chip(words, right.includes(at + 1))),
      (answers ?? (answer ? [answer] : [])).map((/** @type {string} */ words) => chip(words, true)),
      note([how, capital(place)].filter(Boolean).join(" · ")),
    ),
    explanation && h("p.note.kept", { dir: "auto" }, explanation),
  );
}

/** @type {(importing: Importing, act: Actions) => unknown} */
export function preview(importing, act) {
  const {
    upload,
    hints,
    unticked,
    waiting,
    found: { summary, details, layout, questions, places, forks },
  } = importing;
  const isOpen = forks.some(({ name }) => !hints.picks?.[name]);
  const isSettled = !isOpen && !waiting; // Until then, the answers may not be those that she means.
  const kept = questions.length - unticked.length;
  const dials = settings(importing, act);
  const standing = waiting
    ? t("Reading it again…")
    : isOpen
      ? t("Pick a reading above to go on.")
      : questions.length > 0 && tn("{number} of {count} question ticked",
        "{number} of {count} questions ticked", questions.length, { number: kept });
  return h(
    "section.import",
    { "key": "preview", "aria-busy": waiting ? "true" : null },
    h("h2", upload.pasted ? t("Importing your text") : t("Importing {file}", { file: upload.name })),
    isOpen
      ? h("p.count", { role: "status" }, t("This can be read in two ways. Which did you mean?"))
      : questions.length
        ? h("p.count", { role: "status" }, summary)
        : h("p.problem", { role: "alert" }, summary),
    forks.map((fork) => twoWays(fork, hints, act)),
    dials.some(Boolean) && [h("h3", t("How it is read")), h(".dials", dials)],
    layout && layout.sample.length > 0 && columns(importing, layout, act),
    isSettled &&
      details.length > 0 && [
        h("h3", `${t("Not used, or worth a look")} (${details.length})`),
        h(
          "div.remarks",
          { "tabindex": 0, "role": "group", "aria-label": t("Not used, or worth a look") },
          h(
            "ul.notes",
            details.map((line) => h("li", line)),
          ),
        ),
      ],
    isSettled &&
      questions.length > 0 && [
        h("h3", t("Are the answers right? Untick any question to leave it out.")),
        h(
          "ul.as-read",
          questions.map((item, at) =>
            asRead(item, places[at], !unticked.includes(at), (ticked) => act.tick(at, ticked)),
          ),
        ),
      ],
    h(
      ".row.going-on",
      { class: isSettled && questions.length > 0 && "at-hand" },
      button(t("Open in the editor"), act.finish, { kind: "go", off: !isSettled || !kept }),
      upload.pasted && button(t("Change the text"), act.edit),
      button(t("Cancel"), act.close),
      standing && note(standing),
    ),
  );
}
