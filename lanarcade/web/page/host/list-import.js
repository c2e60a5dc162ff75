// Pasting or dropping a class list, and checking how it was read before it is used.

import { h } from "../dom.js";
import { button, cells, dropZone, fileButton, input, labelled, note, plural, row, select, table } from "./parts.js";
import { ask, attempt, encoded } from "./server.js";

const MOST_BYTES = 2 * 2 ** 20;
const USES = [["", "Not used"], ["name", "Name"], ["id", "Student id"]];
const draft = { text: "", source: null, reading: null };

async function read(source, columns) {
  draft.reading = await ask("read-roster", { ...source, columns });
  draft.source = source;
}

const readFile = async (file) => read({ file: await encoded(file, MOST_BYTES) });

function preview({ students, notes, unclear, columns, sample }, take) {
  const point = (place, use) => read(draft.source, { ...columns, uses: sample[0][1].map((_, at) => (at === place ? use : columns.uses[at] ?? "")) });
  const pickers = sample[0][1].map((_, place) => select(columns.uses[place] ?? "", USES, (use) => point(place, use), { "aria-label": `Column ${place + 1}` }));
  const startAt = attempt(({ target }) => read(draft.source, { ...columns, first_row: Math.max(Math.trunc(target.value), 1) }));
  const use = async () => {
    await take(students);
    Object.assign(draft, { text: "", reading: null });
  };
  return [
    unclear ? h("p.problem", { role: "alert" }, unclear) : h("p.count", { role: "status" }, `${plural(students.length, "student")} found`),
    table("The first rows", ["Row", ...pickers], sample.map(([number, values]) => h("tr", { class: number < columns.first_row && "left-out" }, cells(number, ...values)))),
    labelled("The first student is in row", h("input", { type: "number", min: 1, value: columns.first_row, key: columns.first_row, onchange: startAt })),
    notes.length > 0 && h("ul.notes", notes.map((line) => h("li", line))),
    students.length > 0 && h("details", h("summary", "Every name, as it was read"),
      table("The students", ["Name", "Student id"], students.map((one) => h("tr", cells(one.name, one.student_id))))),
    row(button("Use this list", use, { kind: "go", off: !students.length }), button("Cancel", () => (draft.reading = null))),
  ];
}

/** `take` gets the students, and may refuse them. `before` is shown above the box for pasting, until a list has been read. */
export function listImport(take, { label = "Paste the names, one on each line, with or without student ids", before = null } = {}) {
  return h("div", dropZone(readFile), draft.reading ? preview(draft.reading, take) : [
    before,
    labelled(label, input("textarea", draft.text, (typed) => (draft.text = typed), { rows: 6 })),
    row(button("Read the list", () => read({ text: draft.text }), { kind: "go", off: !draft.text.trim() }), fileButton("Choose a file", readFile), note("Or drop a CSV, Excel or text file here.")),
  ]);
}
