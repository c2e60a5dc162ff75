// @ts-check
// A quiz's questions, hardest first, and what a teacher can change about each.

/** @import { Difficulty } from "../wire.js" */
/** @import { Correction, Desk } from "./desk.js" */
import { h } from "../dom.js";
import { unfenced } from "../rich-text.js";
import { t, tc, tn, withParts } from "../words.js";
import { offerAnswerToPack, offerKeyToPack } from "./pack-key.js";
import { inOrderOf, newPaging, paged } from "./paging.js";
import { button, cells, checkbox, note, row, section, table } from "./parts.js";

/** @typedef {[words: string, undo: Correction]} InForce */
/** @typedef {ReturnType<typeof newQuestionsView>} QuestionsView */

const ANSWERS_A_PAGE = 12;

export const newQuestionsView = () => ({
  open: 0,
  order: /** @type {number[]} */ ([]),
  key: /** @type {number[] | null} The ticks, until they are saved. */ (null),
  paging: newPaging(),
});

/** @type {(text: string, most?: number) => string} */
export const brief = (text, most = 140) => {
  const words = unfenced(text);
  return words.length > most ? `${words.slice(0, most - 1)}…` : words;
};

/** @type {(one: Difficulty) => boolean} */
const isTyped = ({ kind }) => kind === "typed" || kind === "number";

/** @type {(one: number[], other: number[]) => boolean} */
const sameKey = (one, other) => one.length === other.length && one.every((place) => other.includes(place));

/** @type {(answer: [string, number, boolean]) => unknown[]} */
const said = ([text, count]) => [h("bdi", brief(text)), ` (${count})`];

/** @type {(one: Difficulty, desk: Desk) => InForce[]} */
export function rulingsOn(one, desk) {
  const question = one.number;
  /** @type {InForce[]} */
  const found = [];
  for (const [answers, accepted] of /** @type {const} */ ([[one.others, false], [one.keyed, true]])) {
    for (const [text] of answers.filter(([, , counts]) => isTyped(one) && counts !== accepted)) {
      const answer = brief(text, 40);
      const words = accepted ? t("Rejected “{answer}”", { answer }) : t("Accepted “{answer}”", { answer });
      found.push([words, { type: "accept_answer", question, text, accepted }]);
    }
  }
  if (!sameKey(one.key, one.pack_key)) {
    const words = t("Answer changed to {answer}", { answer: brief(one.solution, 40) });
    found.push([words, { type: "set_key", question, correct: one.pack_key }]);
  }
  if (one.left_out) found.push([tc("of the marks", "Left out"), { type: "leave_out", question, out: false }]);
  if (desk.again?.to_come.includes(question)) {
    found.push([t("To be asked again at the end"), { type: "ask_again", question, again: false }]);
  }
  return found;
}

/** @type {(one: Difficulty, desk: Desk, view: QuestionsView) => unknown} */
function typedAnswers(one, desk, view) {
  const { number, others, keyed } = one;
  const answers = [...others, ...keyed];
  const { shown, isLong, search, pages } =
    paged(answers, view.paging, t("Find an answer"), ([text]) => text, ANSWERS_A_PAGE);
  const line = (/** @type {typeof answers[0]} */ answer) => {
    const [text, , counts] = answer;
    const changed = counts !== keyed.includes(answer);
    const verb = changed ? t("Undo") : counts ? t("Reject") : t("Accept");
    const judge = async () => {
      await desk.correct({ type: "accept_answer", question: number, text, accepted: !counts });
      await offerAnswerToPack(desk.title, one, text, !counts);
    };
    return h(".judged", { key: `${text} ${keyed.includes(answer)}` },
      h("span", h("b", { class: counts ? "yes" : "no" }, counts ? "✓ " : "✗ "), said(answer)),
      button(verb, judge, { label: `${verb} ${text}` }));
  };
  return answers.length > 0 &&
    [note(t("What you decide goes for everyone who typed it.")), isLong && search, shown.map(line), pages];
}

/** @type {(one: Difficulty, desk: Desk, view: QuestionsView) => unknown} */
function keyEditor(one, desk, view) {
  const { number, kind, choices, key, pack_key: original, others, keyed } = one;
  const ticks = view.key ?? key;
  const votes = new Map([...others, ...keyed].map(([text, count]) => [text, count]));
  const tick = (/** @type {string} */ words, /** @type {number} */ place) => checkbox(
    h("span", kind === "choice" ? said([words, votes.get(words) ?? 0, false]) : h("bdi", brief(words))),
    ticks.includes(place),
    (/** @type {boolean} */ on) => (view.key = on ? [...ticks, place] : ticks.filter((at) => at !== place)));
  const save = (/** @type {number[]} */ correct) => async () => {
    await desk.correct({ type: "set_key", question: number, correct });
    view.key = null;
    await offerKeyToPack(desk.title, one, correct);
  };
  return [
    note(kind === "choice" ? t("Tick the right choice. If you tick several, any of them counts.") :
      t("Tick every choice that a right answer must have.")),
    h("div", choices.map(tick)),
    row(button(t("Mark it this way"), save(ticks), { kind: "go", off: !ticks.length || sameKey(ticks, key) }),
      !sameKey(key, original) && button(t("Undo"), save(original), { label: t("Undo the change of answer") })),
  ];
}

/** @type {(one: Difficulty, desk: Desk, view: QuestionsView) => unknown} */
function editor(one, desk, view) {
  const question = one.number, toCome = desk.again?.to_come.includes(question);
  return h("tr.opened", { key: `${question} editor` }, h("td", { colspan: 3 }, h(".panel",
    !one.left_out && (isTyped(one) ? typedAnswers(one, desk, view) : one.kind !== "poll" && keyEditor(one, desk, view)),
    row(button(one.left_out ? t("Count it again") : t("Leave this question out"),
      () => desk.correct({ type: "leave_out", question, out: !one.left_out })),
    desk.again?.possible.includes(question) && button(toCome ? t("Do not ask it again") : t("Ask it again"),
      () => desk.correct({ type: "ask_again", question, again: !toCome }))))));
}

/** @type {(one: Difficulty) => unknown} */
function commonest({ kind, others, keyed }) {
  if (kind === "poll") return others.length > 0 && h("small", others.map((one, at) => [at > 0 && " · ", said(one)]));
  const wrong = [...others, ...keyed].filter(([, , counts]) => !counts).sort((one, other) => other[1] - one[1]);
  const words = wrong.length < 2 ? t("Commonest wrong: {answer}") : tn("Commonest wrong: {answer}, and {count} other",
    "Commonest wrong: {answer}, and {count} others", wrong.length - 1);
  return wrong.length > 0 && h("small", withParts(words, { answer: said(wrong[0]) }));
}

/** @type {(questions: Difficulty[], desk: Desk, view: QuestionsView) => unknown} */
export function questionsSection(questions, desk, view) {
  const ordered = view.open ? inOrderOf(questions, view.order, (one) => one.number) : questions;
  const rows = ordered.flatMap((one) => {
    const { number } = one, opened = view.open === number;
    const toggle = () =>
      Object.assign(view, newQuestionsView(), { open: opened ? 0 : number, order: ordered.map((it) => it.number) });
    const label = opened ? t("Close question {number}", { number }) : t("Change question {number}", { number });
    const how = one.kind === "poll" ? t("A poll") : t("Nobody answered");
    return [
      h("tr", { key: number, class: one.left_out && "uncounted" }, cells(
        [h("b", `${number}. `), brief(one.text),
          one.solution && h("small", withParts(t("Answer: {answer}"), { answer: h("bdi", brief(one.solution)) })),
          commonest(one), rulingsOn(one, desk).map(([words]) => h("span.ruled", words))],
        one.percent === null ? h("small", how) : [t("{number}%", { number: one.percent }),
          h("small", t("{number} of {total}", { number: one.right, total: one.answered }))],
        button(opened ? t("Close") : tc("verb on a button", "Change"), toggle,
          { kind: "quiet", label, "aria-expanded": `${opened}` }),
      )),
      opened && editor(one, desk, view),
    ];
  });
  return section(t("The questions, hardest first"),
    table(t("The questions"), [t("Question"), tc("how many answered correctly", "Right"), t("Action")],
      rows, "hardest"));
}
