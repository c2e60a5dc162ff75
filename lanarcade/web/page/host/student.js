// @ts-check
// One student's page of the gradebook.

/** @import { GradeRow, Gradebook } from "../wire.js" */
import { h } from "../dom.js";
import { button, note, plural, row, section, table } from "./parts.js";
import { go, href } from "./router.js";
import { ask, look, tell } from "./server.js";

const ENROLMENTS = { listed: "", gone: "No longer on the list", unlisted: "Not on the list" };

/** @type {(at: number) => string} */
export const dayOf = (at) => new Date(at * 1000).toLocaleDateString([], { day: "numeric", month: "short" });

/** @type {(one: GradeRow) => unknown} */
export const enrolmentOf = ({ enrolment }) => ENROLMENTS[enrolment] && h("small", ENROLMENTS[enrolment]);

/** @type {(mark: GradeRow["marks"][0]) => unknown} */
export const markOf = (mark) => (mark === "absent" ? h("span.status.absent", "Absent") : `${mark ?? "–"}`);

/**
 * An identity may hold a name, which must stay out of the browser's history.
 * @type {(one: GradeRow) => string}
 */
const codeOf = ({ identity }) => new TextEncoder().encode(identity)
  .reduce((sum, byte) => (sum * 1_000_003n + BigInt(byte)) % (2n ** 61n - 1n), 1n).toString(36);

/** @type {(book: Gradebook, one: GradeRow) => string} */
export const placeOf = (book, one) => href("classes", { class: book.key, student: codeOf(one) });

/** @type {(book: Gradebook, code: string) => unknown} */
export function studentPage(book, code) {
  const one = book.rows.find((each) => codeOf(each) === code);
  const back = h("a", { href: href("classes", { class: book.key }) }, "◀ ", h("bdi", book.name));
  if (!one) return section("No such student", note(back));
  const remove = async () => {
    const loss = "Their marks leave the gradebook, and their name is taken out of every past event.";
    if (!window.confirm(`Delete ${one.name} for good? ${loss} This cannot be undone.`)) return;
    tell("Deleting…");
    await ask("delete-for-good", { key: book.key, student: one.identity });
    await look();
    go("classes", { class: book.key }, { replace: true });
    tell(`${one.name} has been deleted.`);
  };
  const events = book.columns.map((column, at) => ({ ...column, mark: one.marks[at] }))
    .filter(({ mark }) => mark !== null).reverse();
  const lines = events.map(({ event, title, kind, at, out_of: most, counted, mark }) => h("tr", { key: event },
    h("td", dayOf(at)),
    h("td", h("a", { href: href("records", { event }), dir: "auto" }, title),
      !counted && h("small", "Not in the total")),
    h("td", typeof mark === "number"
      ? [h("meter", { max: most, value: mark, "aria-hidden": "true" }),
        `${mark} of ${kind === "quiz" ? most : plural(most, "part")}`]
      : markOf(mark))));
  const absences = one.absences ? plural(one.absences, "absence") : "no absences";
  return section(h("bdi", one.name),
    note(back, [one.student_id, ENROLMENTS[one.enrolment]].filter(Boolean).map((words) => ` · ${words}`)),
    h("p.where", one.percent === null ? "No marks yet." :
      `${one.percent}%: ${one.total} of ${one.out_of}, with ${absences}`),
    lines.length > 0 && table("Their marks", ["Date", "Event", "Mark"], lines, "student"),
    row(button("Delete this student for good", remove, { kind: "danger" })));
}
