// What a student is told of their own play at the end of a lesson.

import { h } from "../dom.js";
import { button, panel, scrolling } from "../look.js";
import { sending } from "../visit.js";

/** In a quiz, the first line is the pupil's mark, or else why they have no seat. */
export const hasMark = ({ game, lines }) => game === "trivia" && /\d/.test(lines?.[0] ?? "");

export const recap = ({ game, lines, strategy, missed }) =>
  panel("own-recap", "ONLY YOU SEE THIS", h("ul", scrolling("Your recap"), lines.map((line, index) => h("li", { dir: "auto", class: !index && (hasMark({ game, lines }) ? "own-mark" : strategy && "likeness") }, line))),
    missed && button("green", sending({ type: "retry" }), {}, `TRY THE ${missed} YOU MISSED AGAIN`));
