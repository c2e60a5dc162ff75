// @ts-check
// One student's page of the gradebook.

/** @import { GradeRow, Gradebook } from "../wire.js" */
import { h } from "../dom.js";
import { date, sentences, t, tc, tn } from "../words.js";
import { button, note, row, section, table } from "./parts.js";
import { go, href } from "./router.js";
import { ask, look, tell } from "./server.js";

const enrolments = () => ({ listed: "", gone: t("No longer on the list"), unlisted: t("Not on the list") });

/** @type {(at: number) => string} */
export const dayOf = (at) => date(at, { day: "numeric", month: "short" });

/** @type {(name: string, loss: string) => boolean} */
export const mayDelete = (name, loss) =>
  window.confirm(sentences(t("Delete {name} for good?", { name }), loss, t("This cannot be undone.")));

/** @type {(one: GradeRow) => unknown} */
export const enrolmentOf = ({ enrolment }) => enrolments()[enrolment] && h("small", enrolments()[enrolment]);

/** @type {(mark: GradeRow["marks"][0]) => unknown} */
export const markOf = (mark) => (mark === "absent" ? h("span.status.absent", t("Absent")) : `${mark ?? "–"}`);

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
  if (!one) return section(t("No such student"), note(back));
  const remove = async () => {
    const loss = t("Their marks leave the gradebook, and their name is taken out of every past event.");
    if (!mayDelete(one.name, loss)) return;
    tell(t("Deleting…"));
    await ask("delete-for-good", { key: book.key, student: one.identity });
    await look();
    go("classes", { class: book.key }, { replace: true });
    tell(t("{name} has been deleted.", { name: one.name }));
  };
  const events = book.columns.map((column, at) => ({ ...column, mark: one.marks[at] }))
    .filter(({ mark }) => mark !== null).reverse();
  const lines = events.map(({ event, title, kind, at, out_of: most, counted, mark }) => h("tr", { key: event },
    h("td", dayOf(at)),
    h("td", h("a", { href: href("records", { event }), dir: "auto" }, title),
      !counted && h("small", t("Not in the total"))),
    h("td", typeof mark === "number"
      ? [h("meter", { max: most, value: mark, "aria-hidden": "true" }),
        kind === "quiz" ? t("{number} of {total}", { number: mark, total: most })
          : tn("{number} of {count} part", "{number} of {count} parts", most, { number: mark })]
      : markOf(mark))));
  const figures = { percent: t("{number}%", { number: one.percent }), number: one.total, total: one.out_of };
  const standing = !one.absences ? t("{percent}: {number} of {total}, with no absences", figures)
    : tn("{percent}: {number} of {total}, with {count} absence",
      "{percent}: {number} of {total}, with {count} absences", one.absences, figures);
  return section(h("bdi", one.name),
    note(back, [one.student_id, enrolments()[one.enrolment]].filter(Boolean).map((words) => ` · ${words}`)),
    h("p.where", one.percent === null ? t("No marks yet.") : standing),
    lines.length > 0 && table(t("Their marks"), [t("Date"), t("Event"), tc("a pupil's grade", "Mark")],
      lines, "student"),
    row(button(t("Delete this student for good"), remove, { kind: "danger" })));
}
