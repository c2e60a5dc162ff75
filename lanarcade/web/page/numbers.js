// @ts-check
// Numbers as people type them: with a point or a comma, and in the wide digits of a Japanese or Chinese keyboard.

import { decimal } from "./words.js";

const GROUPED = /^[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*$/;
const PLAIN = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)$/;

/**
 * NaN if it is not one. `1,250` is in thousands unless it may have decimals and the page's language writes them so.
 * @param {string} typed
 * @param {boolean} [decimals]
 */
export function numberIn(typed, decimals) {
  const text = typed.normalize("NFKC").trim().replace(/^[−ー–]/, "-").replace("。", ".").replace("、", ",");
  const sign = GROUPED.exec(text)?.[1];
  if (sign && !(decimals && decimal(0.5).includes(sign))) return Number(text.replaceAll(sign, ""));
  return PLAIN.test(text) ? Number(text.replace(",", ".")) : NaN;
}
