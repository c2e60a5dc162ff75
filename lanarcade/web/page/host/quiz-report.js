// A class quiz's report, for the host's eyes: the questions hardest first, and who needs help.

import { h } from "../dom.js";
import { button, cells, note, section, table } from "./parts.js";
import { command } from "./server.js";

const MOST_PUPILS = 300;

const brief = (text) => (text.length > 140 ? `${text.slice(0, 139)}…` : text).replaceAll("```", "");

function wrongAnswers({ number, kind, others }, live) {
  const said = ([text, count]) => [h("bdi", brief(text)), ` (${count})`];
  if (kind === "poll") return others.map((one) => h("div", said(one)));
  if (!live || !["typed", "number"].includes(kind)) return others.filter(([, , accepted]) => !accepted).slice(0, 1).map(said);
  return others.map(([text, count, accepted]) => h(".judged", { key: text }, h("span", accepted && "✓ ", said([text, count])),
    button(accepted ? "Undo" : "Accept", () => command({ type: "accept_answer", question: number, text, accepted: !accepted }), { kind: "quiet", label: `${accepted ? "Undo" : "Accept"} ${text}` })));
}

function mark(cell) {
  if (typeof cell === "string") return h("td", { title: cell }, "•");
  const [sign, words] = cell === null ? ["–", "unanswered"] : cell ? ["✓", "right"] : ["✗", "wrong"];
  return h("td", { class: words, "aria-label": words }, sign);
}

/** A `live` one can still accept answers. */
export function quizReport({ numbers, questions, pupils }, live) {
  const ordered = [...pupils].sort((one, other) => other.needs_help - one.needs_help || one.name.localeCompare(other.name));
  return numbers.length > 0 && [
    section("The questions, hardest first", table("The questions", ["Question", "Right", questions.some(({ kind }) => kind === "poll") ? "Commonest wrong answer, or votes" : "Commonest wrong answer"], questions.map((one) =>
      h("tr", { key: one.number }, cells([h("b", `${one.number}. `), brief(one.text), one.solution && h("small", `Answer: ${brief(one.solution)}`)],
        one.percent === null ? (one.kind === "poll" ? "A poll" : "–") : [`${one.percent}%`, h("small", `${one.right} of ${one.answered}`)], wrongAnswers(one, live)))), "hardest")),
    section("Pupil by question", note("Keep this off the projector. A pupil who has under half right is flagged."),
      table("Pupil by question", ["Pupil", "Mark", ...numbers], ordered.slice(0, MOST_PUPILS).map((one) =>
        h("tr", h("th", { scope: "row" }, h("bdi", one.name), one.needs_help && [" ", h("span.status.absent", "Needs help")]), cells(`${one.correct}/${one.out_of}`), one.cells.map(mark))), "marks"),
      pupils.length > MOST_PUPILS && note(`The other ${pupils.length - MOST_PUPILS} are in the sheet of marks.`)),
  ];
}
