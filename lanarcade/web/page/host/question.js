// A question as the room sees it: on the projector, on the host's own screen, and in the editor's preview.

import { h } from "../dom.js";
import { richText } from "../rich-text.js";
import { t } from "../words.js";

const LETTERS = "ABCDEF";
const hintFor = (kind) => ({
  several: t("Pick all that are right"), typed: t("Type your answer"), number: t("Type a number"), poll: t("A poll"),
})[kind];
const HURRY_SECONDS = 5;

export const countdown = (timer) => timer &&
  h("p.countdown", { "role": "timer", "aria-label": t("Seconds left"), "class": timer.left <= HURRY_SECONDS && "hurry", "--left": Math.min(timer.left / timer.total, 1) },
    timer.left < 60 ? timer.left : `${Math.floor(timer.left / 60)}:${`${timer.left % 60}`.padStart(2, "0")}`);

export function questionCard({ question, reveal, tally, leaders = [] }, picture) {
  const choices = question.choices.map((words, index) => {
    const right = reveal?.correct.includes(index);
    const votes = reveal && tally?.votes?.[index];
    return h("li", { class: [`choice-${index}`, right && "right", reveal && question.kind !== "poll" && !right && "faded"] },
      h("b", right ? `${LETTERS[index]} ✓` : LETTERS[index]), richText(words), votes > 0 && h("b", `×${votes}`));
  });
  return h(".question-card",
    h(".asked", richText(question.text), picture && h("img", { src: picture, alt: t("The question's picture") })),
    hintFor(question.kind) && !reveal && h("p.hint", hintFor(question.kind)),
    choices.length > 0 && h("ul.choices", choices),
    reveal?.solution && h("p.solution", "✓ ", h("bdi", reveal.solution)),
    reveal?.explanation && h(".why", richText(reveal.explanation)),
    leaders.length > 0 && h("p.hint", leaders.map(([who, points], place) => h("span.leader", `${place + 1}. `, h("bdi", who), ` ${points}`))));
}
