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
import { button, cells, checkbox, labelled, note, plural, select, table } from "./parts.js";

const ROLES = [
  ["", "Not used"],
  ["question", "Question"],
  ["choice", "A choice"],
  ["correct", "Right answer"],
  ["wrong", "A wrong answer"],
  ["type", "Kind"],
  ["tolerance", "Tolerance"],
  ["points", "Points"],
  ["time", "Time"],
  ["picture", "Picture"],
  ["explanation", "Explanation"],
];
const SEPARATORS = [
  ["", "Automatic"],
  ["|", "A bar |"],
  [";", "A semicolon ;"],
  [",", "A comma ,"],
  ["/", "A slash /"],
  ["\n", "A line break"],
];
const ENCODINGS = [
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["cp1252", "Western European"],
  ["mac-roman", "Western European (Mac)"],
  ["cp850", "Western European (DOS)"],
  ["cp1250", "Central European"],
  ["cp1257", "Baltic"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp874", "Thai"],
  ["cp1258", "Vietnamese"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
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
        h("span.outcome", answer ? ["The answer is ", h("bdi", answer)] : "This is not asked"),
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
function settings({ upload, hints, found: { layout, sheets, sheet, encoding } }, { change }) {
  const onSheet = sheets.length > 1 ? { sheet } : {};
  const found = layout?.header_row ? `row ${layout.header_row}` : "none";
  const rows = [
    [null, (hints.header_row ?? null) === null ? `Automatic (${found})` : "Automatic"],
    [0, "There is none"],
    ...(layout?.rows ?? []).map(([number, start]) => [number, `Row ${number}: ${start}`]),
  ];
  return [
    sheets.length > 1 &&
      labelled(
        "Sheet",
        select(
          hints.sheet ?? "",
          [["", "All that have a header"], ...sheets.map((name) => [name, name])],
          (/** @type {string} */ name) => change({ sheet: name, columns: [], header_row: null }),
        ),
      ),
    layout &&
      labelled(
        "Header row",
        select(hints.header_row ?? null, rows, (/** @type {number | null} */ number) =>
          change({ ...onSheet, header_row: number }),
        ),
      ),
    layout &&
      labelled(
        "Separator in a cell",
        select(hints.separator ?? "", SEPARATORS, (/** @type {string} */ separator) => change({ separator })),
      ),
    encoding &&
      !upload.pasted &&
      labelled(
        "Encoding, if letters look wrong",
        select(
          hints.encoding ?? "",
          [["", hints.encoding ? "Automatic" : `Automatic (${encoding})`], ...ENCODINGS],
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
      ...(sheets.length > 1 && { sheet }),
      header_row: act.hints().header_row ?? (header && !isInDoubt ? header : null),
      columns: roles().map((old, at) => (at === place ? role : old)),
    });
  const headings = roles().map((role, place) =>
    select(role, ROLES, (/** @type {string} */ picked) => point(place, picked), {
      "aria-label": `Column ${place + 1}`,
    }),
  );
  return table(
    sheets.length > 1 ? `The first rows of ${sheet}` : "The first rows",
    ["Row", ...headings],
    sample.map(([number, values]) => h("tr", { class: number === header && "titles" }, cells(number, ...values))),
    "sample",
  );
}

/** @type {(item: any, place: string, ticked: boolean, set: (ticked: boolean) => void) => unknown} */
function asRead({ question, type, choices = [], correct = [], answers, answer, explanation }, place, ticked, set) {
  const right = [correct].flat();
  /** @type {(words: string, isRight: boolean) => unknown} */
  const chip = (words, isRight) => h("span.status", { class: isRight && "here", dir: "auto" }, isRight && "✓ ", words);
  const how =
    right.length > 1 ? (type === "several" ? "All must be picked" : "Any one counts") : !choices.length && "Typed";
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
    ? "Reading it again…"
    : isOpen
      ? "Pick a reading above to go on."
      : questions.length > 0 && `${kept} of ${plural(questions.length, "question")} ticked`;
  return h(
    "section.import",
    { "key": "preview", "aria-busy": waiting ? "true" : null },
    h("h2", upload.pasted ? "Importing your text" : `Importing ${upload.name}`),
    isOpen
      ? h("p.count", { role: "status" }, "This can be read in two ways. Which did you mean?")
      : questions.length
        ? h("p.count", { role: "status" }, summary)
        : h("p.problem", { role: "alert" }, summary.replace(/ Point at the columns.*/, " Point at the columns below.")),
    forks.map((fork) => twoWays(fork, hints, act)),
    dials.some(Boolean) && [h("h3", "How it is read"), h(".dials", dials)],
    layout && layout.sample.length > 0 && columns(importing, layout, act),
    isSettled &&
      details.length > 0 && [
        h("h3", `Not used, or worth a look (${details.length})`),
        h(
          "div.remarks",
          { "tabindex": 0, "role": "group", "aria-label": "Not used, or worth a look" },
          h(
            "ul.notes",
            details.map((line) => h("li", line)),
          ),
        ),
      ],
    isSettled &&
      questions.length > 0 && [
        h("h3", "Are the answers right? Untick any question to leave it out."),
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
      button("Open in the editor", act.finish, { kind: "go", off: !isSettled || !kept }),
      upload.pasted && button("Change the text", act.edit),
      button("Cancel", act.close),
      standing && note(standing),
    ),
  );
}
