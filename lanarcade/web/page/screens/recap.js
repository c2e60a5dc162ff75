// What a student is told of their own play at the end of a lesson.

import { h } from "../dom.js";
import { panel, scrolling } from "../look.js";

export const recap = ({ lines, strategy }) =>
  panel("own-recap", "ONLY YOU SEE THIS", h("ul", scrolling("Your recap"), lines.map((line, index) => h("li", { dir: "auto", class: strategy && !index && "likeness" }, line))));
