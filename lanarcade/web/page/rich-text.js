// A question's text, with its line breaks and its fenced code. It is all text nodes, like everything else.

import { h } from "./dom.js";

const FENCE = /^[ \t]*```[^`\n]*$\n?/m;

/** Its pieces are spans, so that it can stand inside a button. */
export const richText = (words, props = {}) =>
  h("span.rich", { class: words.includes("\n") && "lines", ...props }, words.split(FENCE).map((piece, index) =>
    piece && (index % 2 ? h("code", { dir: "ltr" }, piece.replace(/\n$/, "")) : h("span", { dir: "auto" }, piece.replace(/\n$/, "")))));
