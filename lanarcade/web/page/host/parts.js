// The pieces that the host's page is built from: ordinary buttons, labelled fields and tables.

import { h } from "../dom.js";
import { attempt, redraw } from "./server.js";

let firstClicked = null;

/** The second half of a double click on a button or a link does nothing, whatever is under the pointer by then. */
export function ignoreDoubleClick(event) {
  if (event.detail === 1) firstClicked = event.target.closest("button:not([data-repeats]), a, .button");
  if (event.detail < 2 || !firstClicked) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A second press does nothing until the first has been answered. */
async function once(element, act) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  await attempt(act)().finally(() => (element.ariaBusy = null));
}

/**
 * One that `repeats` counts each of several quick clicks.
 * @type {(words: any, act: any, props?: object) => any}
 */
export function button(words, act, { kind, label, off = false, repeats = false, ...props } = {}) {
  const onclick = ({ currentTarget: pressed }) => off || once(pressed, act);
  return h("button", { type: "button", class: kind, "aria-label": label, "aria-disabled": off || null, "data-repeats": repeats ? "" : null, onclick, ...props }, words);
}

/** Asks before something that cannot be undone. */
export const sure = (question, act) => () => window.confirm(question) && act();

export const section = (title, ...children) => h("section", h("h2", title), ...children);
export const row = (...children) => h(".row", ...children);
export const note = (...words) => h("p.note", ...words);
export const labelled = (label, control) => h("label.field", h("span", label), control);

/** An element that shows `value`, and hands what is typed to `set`. */
export function input(tag, value, set, props = {}) {
  const oninput = ({ target }) => {
    set(target.value);
    redraw();
  };
  const drawn = (element) => {
    if (element.value !== `${value}` && !(props.type === "number" && element === document.activeElement)) element.value = value;
  };
  return h(tag, { oninput, drawn, dir: "auto", autocomplete: "off", ...props });
}

export const textField = (label, draft, key, props) => labelled(label, input("input", draft[key] ?? "", (typed) => (draft[key] = typed), props));

/** `choices` are pairs of a value and its words. */
export function select(value, choices, set, props = {}) {
  const onchange = attempt(({ target }) => set(choices[target.selectedIndex][0]));
  const drawn = (element) => {
    const index = choices.findIndex(([one]) => one === value);
    if (element.selectedIndex !== index) element.selectedIndex = index;
  };
  return h("select", { onchange, drawn, ...props }, choices.map(([, words]) => h("option", words)));
}

export function checkbox(label, checked, set, props = {}) {
  const onchange = attempt(({ target }) => set(target.checked));
  return h("label.tick", h("input", { type: "checkbox", onchange, drawn: (box) => (box.checked = Boolean(checked)), ...props }), label);
}

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    once(event.currentTarget, submit);
  };
  return h("form", { onsubmit }, ...children);
}

export const submit = (words, kind) => h("button", { type: "submit", class: kind }, words);

export function fileButton(words, take, props = {}) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) attempt(take)(files[0], files);
  };
  return h("label.button", words, h("input.unseen", { type: "file", onchange, ...props }));
}

/** The props of a part of the page on which a file can be dropped. */
export const dropZone = (take) => ({
  ondragover: (event) => event.preventDefault(),
  ondrop: (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    attempt(take)(event.dataTransfer.files[0], [...event.dataTransfer.files]);
  },
});

export const table = (label, headings, rows, kind) =>
  h(".scrolls", { tabindex: 0, role: "group", "aria-label": label },
    h("table", { class: kind }, h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)))), h("tbody", rows)));

export const cells = (...values) => values.map((value) => h("td", { dir: "auto" }, value));
