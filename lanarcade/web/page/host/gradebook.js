// @ts-check
// One class: its gradebook, its files and its settings.

/** @import { GradeColumn, GradeRow, Gradebook, Term } from "../wire.js" */
import { h } from "../dom.js";
import { sentences, t, tc, tn } from "../words.js";
import { termFiles } from "./gradebook-files.js";
import { newPaging, paged } from "./paging.js";
import { button, checkbox, note, row, section, table } from "./parts.js";
import { listLoader } from "./roster.js";
import { go, href } from "./router.js";
import { ask, look, room, tell } from "./server.js";
import { dayOf, enrolmentOf, markOf, mayDelete, placeOf } from "./student.js";
import { toldApart } from "./who.js";

const paging = newPaging();

/** @type {(book: Gradebook, change: (fields: object) => Promise<void>) => unknown} */
function grid(book, change) {
  const { shown, isLong, search, pages } =
    paged(book.rows, paging, t("Find a student"), (one) => `${one.name} ${one.student_id}`);
  const newestFirst = [...book.columns.entries()].reverse();
  /** @type {(column: GradeColumn) => unknown} */
  const heading = ({ event, title, at, out_of: most, make_ups: makeUps }) => [
    h("a", { href: href("records", { event }), dir: "auto" }, title),
    // Translators: The most marks that can be had in an event, as in "of 20".
    h("small", dayOf(at), " · ", t("of {total}", { total: most })),
    // Translators: A later sitting of a quiz, for those who were absent.
    makeUps.map((one) => h("a", { href: href("records", { event: one }) }, h("small", t("+ make-up"))))];
  /** @type {(one: GradeRow) => unknown} */
  const line = (one) => h("tr", { key: one.identity },
    h("th", { scope: "row" }, h("a", { href: placeOf(book, one), dir: "auto" }, toldApart(one, book.rows)),
      enrolmentOf(one)),
    h("td.total", one.percent === null ? "" : [h("b", t("{number}%", { number: one.percent })),
      h("small", t("{number} of {total}", { number: one.total, total: one.out_of }))]),
    h("td", one.absences || ""),
    newestFirst.map(([at, { counted }]) => h("td", { class: !counted && "uncounted" }, markOf(one.marks[at]))));
  const counting = h("tr.counting", { key: "" }, h("th", { scope: "row" }, t("Counts in the total")), h("td"), h("td"),
    newestFirst.map(([, { event, title, at, counted, make_ups: makeUps }]) => h("td",
      checkbox("", counted, (/** @type {boolean} */ on) =>
        change({ counted: Object.fromEntries([event, ...makeUps].map((one) => [one, on])) }),
        { "aria-label": t("Count {title}, {date}", { title, date: dayOf(at) }) }))));
  return [
    isLong && row(search),
    table(t("Gradebook"),
      [t("Student"), t("Total"), tc("how many absences", "Absent"), ...newestFirst.map(([, one]) => heading(one))],
      [...shown.map(line), book.columns.length > 0 && counting], "gradebook"),
    pages,
  ];
}

/** @type {(book: Gradebook, change: (fields: object) => Promise<void>) => unknown} */
function settings({ key, name, rows }, change) {
  const rename = () => {
    const typed = window.prompt(t("A new name for the class"), name);
    return typed && change({ name: typed });
  };
  const remove = async () => {
    const loss = tn("Its gradebook goes, and {count} name will be taken out of every past event.",
      "Its gradebook goes, and {count} names will be taken out of every past event.", rows.length);
    if (!mayDelete(name, loss)) return;
    tell(t("Deleting…"));
    await ask("delete-for-good", { key });
    await look();
    go("classes", {}, { replace: true });
    tell(t("{name} has been deleted.", { name }));
  };
  const closed = room.classes.find((one) => one.key === key)?.closed;
  return section(t("This class"),
    checkbox(t("Students who are not on the list may add themselves"), !closed,
      (/** @type {boolean} */ open) => change({ closed: !open })),
    row(button(t("Rename"), rename), button(t("Delete the class for good"), remove, { kind: "danger" })));
}

/** @type {(term: Term, reload: () => Promise<void>) => unknown} */
export function gradebookPage({ book, system }, reload) {
  const change = async (/** @type {object} */ fields) => {
    await ask("change-class", { key: book.key, ...fields });
    await Promise.all([look(), reload()]);
  };
  const listed = book.rows.filter((one) => one.enrolment === "listed").length;
  return [
    section(h("bdi", book.name),
      note(h("a", { href: href("classes") }, t("◀ All classes")),
        " · ", tn("{count} student", "{count} students", listed),
        " · ", tn("{count} event", "{count} events", book.columns.length)),
      book.columns.length > 0 ? termFiles(book.key, system) :
        h("p", t("It has no marks yet. Pick it when you start a lesson or a quiz.")),
      grid(book, change),
      book.columns.length > 0 && note(sentences(t("The latest event comes first."),
        t("A quiz's mark is the right answers, and a lesson's is the parts played."),
        t("An absence counts as no marks in the total. To change a mark, open its event.")))),
    listLoader(t("Load a newer list"), book.key, reload),
    settings(book, change),
  ];
}
