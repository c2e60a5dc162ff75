// Boxes that ask one thing.

import { h } from "../dom.js";
import { button, face } from "../look.js";
import { closeDialog, openDialog } from "../visit.js";
import { t } from "../words.js";

const COMPOSING = 229;

export const box = (title, ...children) =>
  h(".panel", h("h2", h("span", { id: "dialog-title" }, title), button("red.square", closeDialog, { label: t("Close") }, "×")),
    h(".inside", ...children));

export const closing = (act) => () => {
  closeDialog();
  act();
};

export function confirm(title, words, verb, act, needed) {
  openDialog(() => box(title, h("p", words),
    // Translators: The button for not leaving after all.
    h(".row", button("plum", closeDialog, { autofocus: "" }, t("STAY")), button("red", closing(act), {}, verb))), needed);
}

/** `choose` gets the name of one of the catalogue's bots. */
export function chooseBot(title, bots, choose, needed) {
  openDialog(() => box(title, h(".gallery", bots.map((bot) =>
    button("dusk.exhibit", closing(() => choose(bot.name)), {}, face(bot.avatar, "idle", { tint: "cyan" }),
      h("span", h("b", bot.title), h("small", bot.about)))))), needed);
}

/** The policy forbids sending a form anywhere, but a form is what gives a phone's keyboard its Go key. */
export function form(classes, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${classes}`, { onsubmit }, ...children);
}

/** In Japanese or Chinese, the first Enter only settles the spelling. Safari tells of that by the code alone. */
function holdEnter(event) {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === COMPOSING)) event.preventDefault();
}

const greeted = new WeakSet();

/** A `focused` field takes the focus when it first appears. With `spellcheck` on, an iPhone would curl quotes. */
export function field(label, draft, key, { focused = false, ...props } = {}) {
  const oninput = ({ target }) => (draft[key] = target.value);
  const drawn = (input) => {
    if (input.value !== draft[key]) input.value = draft[key];
    if (focused && !greeted.has(input)) input.focus();
    greeted.add(input);
  };
  const asTyped = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  return h("input", { key, "aria-label": label, placeholder: label, ...asTyped, required: "", oninput, onkeydown: holdEnter, drawn, ...props });
}

export const submitButton = (classes, words, off = false) => button(classes, null, { type: "submit", off }, words);
