// The class list.

import { h } from "../dom.js";
import { listImport } from "./list-import.js";
import { button, checkbox, note, plural, row, section, sure } from "./parts.js";
import { ask, look, room, tell } from "./server.js";

async function setList(fields) {
  await ask("set-roster", fields);
  await look();
}

async function use(students) {
  await setList({ students, closed: true });
  tell(`The class list has ${plural(students.length, "student")}.`);
}

export function rosterTab() {
  const clear = sure("Forget the class list?", () => setList({ students: [], closed: false }));
  const before = room.listed
    ? [h("p", `It has ${plural(room.listed, "student")}. Each types their name or id once. No student can see the list.`),
      row(checkbox("Students who are not on it may add themselves", !room.closed, (others) => setList({ closed: !others })), button("Forget the list", clear, { kind: "danger" }))]
    : note("You do not need one: a lesson asks each student for their name. With a list, you also see who is absent.");
  return section("The class list", listImport(use, { before, label: room.listed ? "Paste a new list" : undefined }));
}
