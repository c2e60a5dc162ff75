// @ts-check
// A quiz's grid of pupils and questions, and setting a pupil's mark by hand.

/** @import { PupilMarks, QuizReport } from "../wire.js" */
/** @import { Desk } from "./desk.js" */
/** @import { InForce } from "./report-questions.js" */
import { h } from "../dom.js";
import { sentences, t, tc } from "../words.js";
import { inOrderOf, newPaging, paged } from "./paging.js";
import { button, form, note, row, section, submit, table, textField } from "./parts.js";
import { brief } from "./report-questions.js";
import { toldApart } from "./who.js";

/** @typedef {ReturnType<typeof newPupilsView>} PupilsView */

const TOTAL = 0; // In place of a question's number.
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export const newPupilsView = () => ({ open: "", order: /** @type {string[]} */ ([]), total: "", paging: newPaging() });

/** @type {(cell: number | string | null) => [sign: string, style: string, words: string]} */
function reading(cell) {
  if (cell === null) return ["–", "unanswered", tc("an answer", "unanswered")];
  return cell ? ["✓", "right", tc("an answer", "right")] : ["✗", "wrong", tc("an answer", "wrong")];
}

/** @type {(one: PupilMarks, numbers: number[]) => InForce[]} */
export const marksByHand = ({ pupil, by_hand: set, cells, correct, out_of: outOf }, numbers) => set.map((question) => [
  question === TOTAL ? t("Total set to {number} of {total}", { number: correct, total: outOf })
    : cells[numbers.indexOf(question)] ? t("Question {number} marked right", { number: question })
      : t("Question {number} marked wrong", { number: question }),
  { type: "set_mark", pupil, question, mark: null },
]);

/** @type {(cell: number | string | null, byHand: boolean) => unknown} */
function gridCell(cell, byHand) {
  if (typeof cell === "string") return h("td", { title: cell }, "•");
  const [sign, style, words] = reading(cell);
  // Translators: What a screen reader says of a mark that the teacher has changed, as in "right, set by you".
  const label = byHand ? t("{mark}, set by you", { mark: words }) : words;
  return h("td", { class: [style, byHand && "by-hand"], "aria-label": label }, sign);
}

/** @type {(one: PupilMarks, report: QuizReport, desk: Desk, view: PupilsView) => unknown} */
function editor({ pupil, cells, by_hand: byHand, out_of: outOf }, { numbers, questions }, desk, view) {
  /** @type {(question: number, mark: number | null) => Promise<void>} */
  const set = (question, mark) => desk.correct({ type: "set_mark", pupil, question, mark });
  const line = (/** @type {number} */ number, /** @type {number} */ at) => {
    const question = questions.find((one) => one.number === number);
    const changed = byHand.includes(number), right = cells[at] === 1;
    const verb = changed ? t("Undo") : right ? t("Mark wrong") : t("Mark right");
    return question && question.kind !== "poll" && h(".judged", { key: number },
      h("span", h("b", { class: right ? "yes" : "no" }, reading(cells[at])[0]),
        ` ${number}. `, h("bdi", brief(question.text, 60))),
      button(verb, () => set(number, changed ? null : Number(!right)),
        { label: t("{button}: question {number}", { button: verb, number }) }));
  };
  const setTotal = async () => {
    await set(TOTAL, Number(view.total));
    view.total = "";
  };
  const limits = { type: "number", min: 0, max: outOf, step: 1, required: "" };
  return h("tr.opened", { key: `${pupil} editor` }, h("td", { colspan: numbers.length + 2 }, h(".panel",
    form(setTotal, row(textField(t("Total, out of {total}", { total: outOf }), view, "total", limits),
      submit(t("Set the total")),
      byHand.includes(TOTAL) && button(t("Undo"), () => set(TOTAL, null), { label: t("Undo the total") }))),
    byHand.includes(TOTAL) && note(t("The total that you set stands, whatever the questions come to.")),
    numbers.map(line))));
}

/** @type {(report: QuizReport, desk: Desk, view: PupilsView) => unknown} */
export function pupilsSection(report, desk, view) {
  const { numbers, pupils } = report;
  const ordered = view.open ? inOrderOf(pupils, view.order, (one) => one.pupil) :
    [...pupils].sort((one, other) => Number(other.needs_help) - Number(one.needs_help) || byName(one.name, other.name));
  const { shown, isLong, search, pages } =
    paged(ordered, view.paging, t("Find a pupil"), (one) => `${one.name} ${one.student_id}`);
  const rows = shown.flatMap((one) => {
    const opened = view.open === one.pupil, mark = `${one.correct}/${one.out_of}`;
    const toggle = () =>
      Object.assign(view, { open: opened ? "" : one.pupil, order: ordered.map(({ pupil }) => pupil), total: "" });
    const name = toldApart(one, pupils), label = t("{mark}: change the mark of {name}", { mark, name });
    return [
      h("tr", { key: one.pupil },
        h("th", { scope: "row" }, h("bdi", name), " ",
          one.needs_help && h("span.status.absent", t("Needs help")),
          !one.present && h("span.status", t("Absent"))),
        h("td", { class: one.by_hand.includes(TOTAL) && "by-hand" },
          button(mark, toggle, { kind: "quiet", label, "aria-expanded": `${opened}` })),
        one.cells.map((cell, at) => gridCell(cell, one.by_hand.includes(numbers[at])))),
      opened && editor(one, report, desk, view),
    ];
  });
  return section(t("Pupil by question"),
    note(sentences(t("Keep this off the projector. A pupil is flagged if most of their answers were wrong."),
      t("Press a mark to change it."))),
    isLong && search,
    table(t("Pupil by question"), [t("Pupil"), tc("a pupil's grade", "Mark"), ...numbers], rows, "marks"),
    pages);
}
