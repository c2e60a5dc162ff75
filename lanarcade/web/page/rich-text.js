// A question's text, with its line breaks and its fenced code. It is all text nodes, like everything else.

import { h } from "./dom.js";

const FENCE = /^[ \t]*```[^`\n]*$\n?/m;
const TAB = 4;
const DEEPEST = 12;

/** For where a question is quoted in a line. */
export const unfenced = (words) => words.split(FENCE).join("");

/** What does not fit is carried over, and hangs further in than the line began, so that it cannot pass for a new one. */
function codeLine(line) {
  const depth = line.match(/^[ \t]*/)[0].replaceAll("\t", " ".repeat(TAB)).length;
  return h("span", { "--hang": `${Math.min(depth, DEEPEST) + 2}ch` }, line);
}

/** Its pieces are spans, so that it can stand inside a button. */
export const richText = (words, props = {}) =>
  h("span.rich", { class: words.includes("\n") && "lines", ...props }, words.split(FENCE).map((piece, index) =>
    piece && (index % 2 ? h("code", { dir: "ltr" }, piece.replace(/\n$/, "").split(/(?=^)/m).map(codeLine)) : h("span", { dir: "auto" }, piece.replace(/\n$/, "")))));
