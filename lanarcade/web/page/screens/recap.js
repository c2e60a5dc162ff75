// What a student is told of their own play at the end of a lesson.

import { h } from "../dom.js";
import { button, panel, scrolling } from "../look.js";
import { sending } from "../visit.js";
import { t, tn } from "../words.js";

export const recap = ({ marked, lines, strategy, missed }) =>
  panel("own-recap", t("ONLY YOU SEE THIS"), h("ul", scrolling(t("Your recap")), lines.map((line, index) => h("li", { dir: "auto", class: !index && (marked ? "own-mark" : strategy && "likeness") }, line))),
    // Translators: It counts the questions of a quiz.
    missed && button("green", sending({ type: "retry" }), {}, tn("TRY THE {count} YOU MISSED AGAIN", "TRY THE {count} YOU MISSED AGAIN", missed)));
