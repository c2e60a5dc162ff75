// Any prompt, as things to tap, slide or type in.

import { h } from "./dom.js";
import { redraw } from "./frames.js";
import { button } from "./look.js";
import { numberIn } from "./numbers.js";
import { field, form, submitButton } from "./screens/dialogs.js";
import { complain } from "./toasts.js";
import { decimal, t } from "./words.js";

const COLOURS = ["green", "red", "blue", "orange", "purple", "teal"];
const LONGEST_REPLY = 200;

/** An empty reply says nothing, or asks for another question. Only its own button sends one. */
function textControls({ optional, swaps, longest = LONGEST_REPLY }, draft, reply) {
  const over = [...draft.value.trim()].length - longest;
  const oninput = ({ target }) => (draft.value = target.value, redraw());
  const empty = swaps ? t("SWAP QUESTION") : optional && t("SAY NOTHING");
  return form("column", () => draft.value.trim() && reply(draft.value), field(t("Your answer"), draft, "value", { oninput, autocapitalize: "off" }),
    over > 0 && h("p.too-long", { role: "alert" }, t("That is {over} over the limit of {longest} characters.", { over, longest })),
    // Translators: LOCK IT IN gives a final answer.
    empty ? h(".row.choices", button("plum", () => reply(""), {}, empty), submitButton("green", t("SEND"), over > 0)) : submitButton("green.big", t("LOCK IT IN"), over > 0));
}

/** `draft.value` is text that lasts as long as the prompt does. */
export function promptControls(prompt, draft, reply) {
  const { id, kind, choices, low, high, decimals } = prompt;
  if (kind === "choice") {
    const first = choices.every((words) => words.length === 1) ? 4 : 0; // A and B must not look like good and bad.
    return h(".replies", { key: id, class: choices.length > 4 && "many" }, choices.map((words, index) =>
      button(COLOURS[(first + index) % COLOURS.length], () => reply(index), { keys: `${index + 1}`, off: prompt.barred?.includes(index) }, h("bdi", words))));
  }
  if (kind === "text") return textControls(prompt, draft, reply);
  const send = submitButton("green.big", t("LOCK IT IN"), draft.value === "");
  const limits = { min: low, max: high, step: decimals ? "any" : 1 };
  const typed = () => numberIn(draft.value, decimals);
  const isAllowed = () => typed() >= low && typed() <= high && (decimals || Number.isInteger(typed()));
  const rule = decimals ? t("Type a number from {low} to {high}.", { low, high }) : t("Type a whole number from {low} to {high}.", { low, high });
  const set = (value) => {
    draft.value = decimal(Math.min(Math.max(Math.round(value * 100) / 100, low), high) || 0);
    redraw();
  };
  const nudge = (by, label) => button("plum.square", () => set(Number.isNaN(typed()) ? low : typed() + by), { label, "data-repeats": "" }, by < 0 ? "-" : "+");
  const slide = ({ target }) => set(Number(target.value)); // A tap on the knob moves nothing, but it does choose.
  const slider = h("input.slider", {
    type: "range", "aria-label": t("Slide to choose"), class: draft.value === "" && "unset", ...limits,
    oninput: slide, onclick: slide, drawn: (input) => (input.value = Number.isNaN(typed()) ? low : typed()),
  });
  const keypad = low < 0 ? null : decimals ? "decimal" : "numeric"; // Those keypads have no minus.
  // A field of type "number" would drop a comma or a wide digit without a word, and read 1,5 as 15.
  const box = field(t("Your number"), draft, "value", { inputmode: keypad, placeholder: t("{low} to {high}", { low, high }), oninput: ({ target }) => (draft.value = target.value, redraw()) });
  return form("column.amount", () => (isAllowed() ? reply(typed()) : complain({ reason: rule })), h(".row", nudge(-1, t("One less")), box, nudge(1, t("One more"))), slider, send);
}
