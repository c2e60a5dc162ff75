// @ts-check
// The teacher's classes, and the way to each one's gradebook.

/** @import { ClassSummary, Term } from "../wire.js" */
/** @import { Place } from "./router.js" */
import { h } from "../dom.js";
import { t, tn } from "../words.js";
import { useClass } from "./class-picker.js";
import { gradebookPage } from "./gradebook.js";
import { button, note, row, section } from "./parts.js";
import { listLoader } from "./roster.js";
import { here, href } from "./router.js";
import { ask, look, Refusal, room, turns } from "./server.js";
import { studentPage } from "./student.js";

/** @type {{term: Term | null, fault: string}} */
const view = { term: null, fault: "" };
const takeTurn = turns();

/** @type {(place?: Place) => Promise<void>} */
export async function loadClasses({ class: key } = here()) {
  const { isLatest } = takeTurn();
  view.fault = "";
  try {
    if (key) {
      const term = await ask("gradebook", { key });
      if (isLatest()) view.term = term;
    } else await ask("classes").then(look);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isLatest()) Object.assign(view, { term: null, fault: error.message });
  }
}

/** @type {(one: ClassSummary) => unknown} */
function card({ key, name, students }) {
  const inUse = key === room.class_key;
  return h("article.lesson", { key }, h("h3", { dir: "auto" }, name),
    note(tn("{count} student", "{count} students", students), " ", inUse && h("span.status.here", t("In use"))),
    row(h("a.button", { href: href("classes", { class: key }), "aria-label": t("Gradebook of {name}", { name }) },
      t("Gradebook")),
    !inUse && button(t("Use it next"), () => useClass(key), { kind: "quiet", label: t("Use {name} next", { name }) })));
}

/** @type {(place: Place) => unknown} */
export function classesTab({ class: key, student }) {
  const { term, fault } = view;
  if (key && term?.book.key === key) {
    return student ? studentPage(term.book, student) : gradebookPage(term, loadClasses);
  }
  if (key) {
    return section(t("Gradebook"), fault ? h("p.problem", fault) : note(t("Reading the marks…")),
      fault && row(h("a.button", { href: href("classes") }, t("◀ All classes"))));
  }
  return [
    section(t("Classes"), fault && h("p.problem", fault),
      room.classes.length > 0
        ? h(".grid.classes", room.classes.map(card))
        : note(t("Load a class list below. Every lesson and quiz that the class plays then goes into its gradebook."))),
    listLoader(t("Add a class, or load a newer list")),
  ];
}
