// @ts-check
// The screens were laid out for English. In another language, a label shrinks rather than break a word or be cut off.

import { language } from "./words.js";

const LABELS = "header h1, .headline, .panel > h2, .is-ready, .cabinet .words, th[scope=col],"
  + ".dial > :is(span, output), button.block:not(.square, .cabinet, .answers *)";
const SIZES = [0.9, 0.8, 0.7, 0.6];
const LEAST_PIXELS = 10;
const SLACK = 2; // In pixels.

/** @type {WeakMap<Element, string>} What each label said, and in how much room, when it was last fitted. */
const fitted = new WeakMap();

/** @param {HTMLElement} label */
function spills(label) {
  const tooTall = label.scrollHeight > label.clientHeight + SLACK && getComputedStyle(label).overflowY === "hidden";
  return tooTall || label.scrollWidth > label.clientWidth + SLACK;
}

/** @param {HTMLElement} label */
function shrink(label) {
  const full = parseFloat(getComputedStyle(label).fontSize);
  label.classList.add("unbroken");
  for (const size of SIZES) {
    if (!spills(label) || full * size < LEAST_PIXELS) break;
    label.style.fontSize = `${full * size}px`;
  }
  label.classList.remove("unbroken");
}

/** To call once `surface` has been drawn. @param {HTMLElement} surface */
export function fitLabels(surface) {
  const english = language() === "en";
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (surface.querySelectorAll(LABELS))) {
    const room = english ? "" : label.parentElement?.textContent?.length;
    const state = english ? "" : [label.textContent, room, innerWidth, innerHeight, document.fonts.status].join();
    if ((fitted.get(label) ?? "") === state) continue;
    fitted.set(label, state);
    label.style.fontSize = "";
    if (!english) shrink(label);
  }
}
