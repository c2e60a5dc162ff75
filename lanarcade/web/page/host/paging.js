// @ts-check
// Long lists: a page at a time, with a search, and in an order that keeps still while a row is being changed.

import { h } from "../dom.js";
import { t, tc } from "../words.js";
import { button, input, labelled, note } from "./parts.js";

/** @typedef {{search: string, page: number}} Paging */

const A_CLASS = 40;

/** @returns {Paging} */
export const newPaging = () => ({ search: "", page: 0 });

/** @type {(text: string) => string} */
export const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * The rows on this page, a search field, and the buttons that turn the pages.
 * @template T
 * @param {T[]} rows
 * @param {Paging} paging
 * @param {string} label Of the search field.
 * @param {(row: T) => string} wordsOf
 */
export function paged(rows, paging, label, wordsOf, size = A_CLASS) {
  const wanted = plain(paging.search);
  const found = wanted ? rows.filter((one) => plain(wordsOf(one)).includes(wanted)) : rows;
  const last = Math.max(Math.ceil(found.length / size) - 1, 0);
  const page = Math.min(paging.page, last);
  const shown = found.slice(page * size, (page + 1) * size);
  const find = (/** @type {string} */ search) => Object.assign(paging, { search, page: 0 });
  const turn = h(".pages",
    button(tc("page of a list", "◀ Earlier"), () => (paging.page = page - 1),
      { off: page === 0, repeats: true }),
    h("span", t("{first} to {last} of {total}",
      { first: page * size + 1, last: page * size + shown.length, total: found.length })),
    button(tc("page of a list", "Later ▶"), () => (paging.page = page + 1),
      { off: page === last, repeats: true }));
  return {
    shown,
    isLong: rows.length > size || Boolean(wanted),
    search: labelled(label, input("input", paging.search, find, { type: "search" })),
    pages: last > 0 ? turn : found.length === 0 && wanted && note(t("Nothing matches that.")),
  };
}

/**
 * In the order of the keys that are `held`, with any new rows last.
 * @type {<T, K>(rows: T[], held: K[], keyOf: (row: T) => K) => T[]}
 */
export function inOrderOf(rows, held, keyOf) {
  const places = new Map(held.map((key, place) => [key, place]));
  const placeOf = (/** @type {typeof rows[0]} */ row) => places.get(keyOf(row)) ?? held.length;
  return [...rows].sort((one, other) => placeOf(one) - placeOf(other));
}
