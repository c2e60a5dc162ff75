// The class list: pasting or dropping one, and checking how it was read before it is used.

import { h } from "../dom.js";
import { button, cells, checkbox, dropZone, fileButton, input, labelled, note, plural, row, section, select, sure, table } from "./parts.js";
import { ask, attempt, encoded, look, room, tell } from "./server.js";

const MOST_BYTES = 2 * 2 ** 20;
const USES = [["", "Not used"], ["name", "Name"], ["id", "Student id"]];
const draft = { text: "", source: null, reading: null };

async function read(source, columns) {
  draft.reading = await ask("read-roster", { ...source, columns });
  draft.source = source;
}

const readFile = async (file) => read({ file: await encoded(file, MOST_BYTES) });

async function setList(fields) {
  await ask("set-roster", fields);
  await look();
}

function preview({ students, notes, unclear, columns, sample }) {
  const point = (place, use) => read(draft.source, { ...columns, uses: sample[0][1].map((_, at) => (at === place ? use : columns.uses[at] ?? "")) });
  const pickers = sample[0][1].map((_, place) => select(columns.uses[place] ?? "", USES, (use) => point(place, use), { "aria-label": `Column ${place + 1}` }));
  const startAt = attempt(({ target }) => read(draft.source, { ...columns, first_row: Math.max(Math.trunc(target.value), 1) }));
  const use = async () => {
    await setList({ students, closed: true });
    Object.assign(draft, { text: "", reading: null });
    tell(`The class list has ${plural(students.length, "student")}.`);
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

export function rosterTab() {
  const clear = sure("Forget the class list?", () => setList({ students: [], closed: false }));
  return h("div", dropZone(readFile), section("The class list", draft.reading ? preview(draft.reading) : [
    room.listed
      ? [h("p", `It has ${plural(room.listed, "student")}. Each types their name or id once. No student can see the list.`),
        row(checkbox("Students who are not on it may add themselves", !room.closed, (others) => setList({ closed: !others })), button("Forget the list", clear, { kind: "danger" }))]
      : note("You do not need one: a lesson asks each student for their name. With a list, you also see who is absent."),
    labelled(room.listed ? "Paste a new list" : "Paste the names, one on each line, with or without student ids",
      input("textarea", draft.text, (typed) => (draft.text = typed), { rows: 6 })),
    row(button("Read the list", () => read({ text: draft.text }), { kind: "go", off: !draft.text.trim() }), fileButton("Choose a file", readFile), note("Or drop a CSV, Excel or text file here.")),
  ]));
}
