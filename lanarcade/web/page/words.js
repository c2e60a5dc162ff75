// @ts-check
// The page's own words, in the reader's language. They share their catalogue with engine/words.py, and its functions.
// What the server sends is in that language already.

import { fetchFile, page } from "./loader.js";
import { LANGUAGES } from "./made.js";
import { lasting } from "./storage.js";

/** @typedef {Record<string, unknown>} Values */

const MADE_UP = "en-XA";
const BLANK = /\{(\w+)\}/g;
/** @type {{ tag: string, plurals: string, entries: Record<string, string[]> }} */
const ENGLISH = { tag: "en", plurals: "", entries: {} };
let words = ENGLISH;
let wanted = "en";
let changed = () => {};

/** The tag of the language that is showing. */
export const language = () => words.tag;
const locale = () => (words.tag.startsWith("en") ? "en-GB" : words.tag);

/** The one that was picked on this device, or else the nearest to the browser's. */
export function preferredLanguage() {
  for (const wish of [lasting.get("language"), ...navigator.languages]) {
    const name = `${wish}`.toLowerCase();
    const found = [MADE_UP, ...LANGUAGES].find((tag) => tag.toLowerCase() === name)
      ?? LANGUAGES.find((tag) => tag.split("-")[0] === name.split("-")[0]);
    if (found) return found;
  }
  return "en";
}

/** Fetches a language's words, unless it is English, and uses them from then on. @param {string} tag */
export async function speak(tag) {
  wanted = tag;
  const fetched = tag === "en" ? ENGLISH : await new Response(await fetchFile(`words/${page}.${tag}.json`)).json();
  if (wanted !== tag || words.tag === fetched.tag) return;
  words = fetched;
  document.documentElement.lang = words.tag;
  changed();
}

/** For when another is picked, or the first one's words come after the page has started. @param {() => void} act */
export function onNewLanguage(act) {
  changed = act;
}

/** @param {string} text @param {Values} [values] */
const fill = (text, values) => (values ? text.replace(BLANK, (blank, name) => shown(values[name] ?? blank)) : text);
/** @param {unknown} value */
const shown = (value) => (typeof value === "number" && value % 1 ? decimal(value) : `${value}`);
/** @param {string} key */
const formsOf = (key) => (Array.isArray(words.entries[key]) ? words.entries[key] : null);

/** @param {string} text @param {Values} [values] */
export const t = (text, values) => fill(formsOf(text)?.[0] ?? text, values);

/** For a word that has two senses. @param {string} context @param {string} text @param {Values} [values] */
export const tc = (context, text, values) => fill(formsOf(`${context}\x04${text}`)?.[0] ?? text, values);

/** @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function tn(one, many, count, values) {
  const whole = count % 1 ? 2 : Math.abs(count);
  const form = Number(words.plurals[whole < 200 ? whole : 100 + (whole % 100)]);
  return fill(formsOf(one)?.[form] ?? (count === 1 ? one : many), { ...values, count });
}

/**
 * Fills a phrase's blanks with elements, and gives the children for `h`. The phrase must have been given no values.
 * @param {string} phrase @param {Values} values
 * @returns {any[]}
 */
export const withParts = (phrase, values) => phrase.split(BLANK).map((piece, at) => (at % 2 ? values[piece] : piece));

/** Whole sentences, one after another. Those that are false or empty are left out. @param {...unknown} items */
export const sentences = (...items) => items.filter(Boolean).map(String)
  .reduce((sentence, next) => (sentence ? t("{sentence} {next}", { sentence, next }) : next), "");

/** @param {unknown} label @param {unknown} value */
export const withLabel = (label, value) => t("{label}: {value}", { label, value });

/** `Ann`, `Ann and Bob`, or `Ann, Bob and 4 others`. @param {string[]} names */
export function listed(names, most = 3) {
  const others = tn("{count} other", "{count} others", names.length - most + 1);
  const items = names.length > most ? [...names.slice(0, most - 1), others] : names;
  const list = new Intl.ListFormat(locale()).format(items);
  return words.tag === MADE_UP ? list.replace(" and ", " äänd ") : list;
}

/** @param {number} number @param {number} [digits] */
export const decimal = (number, digits) => number.toLocaleString(locale(), {
  useGrouping: false, minimumFractionDigits: digits ?? 0, maximumFractionDigits: digits ?? 6,
});

/** @param {number} share */
export const percent = (share, digits = 0) => t("{number}%", { number: decimal(share * 100, digits) });

/** @param {number} unixTime @param {Intl.DateTimeFormatOptions} [fields] */
export const date = (unixTime, fields = { day: "numeric", month: "short", year: "numeric" }) =>
  new Date(unixTime * 1000).toLocaleString(locale(), fields);

/** @param {number} number */
export function ordinal(number) {
  if (number === 1) return tc("place", "1st");
  const last = Math.floor(number / 10) % 10 === 1 ? 0 : number % 10;
  if (last === 1) return tc("place", "{number}st", { number });
  if (last === 2) return tc("place", "{number}nd", { number });
  return last === 3 ? tc("place", "{number}rd", { number }) : tc("place", "{number}th", { number });
}

/** A score in a game's unit. An unusual one stays English. @param {number} count @param {string} unit */
export function plural(count, unit) {
  if (unit === "point") return tn("{count} point", "{count} points", count);
  if (unit === "coin") return tn("{count} coin", "{count} coins", count);
  if (unit === "cell") return tn("{count} cell", "{count} cells", count);
  if (unit === "duel") return tn("{count} duel", "{count} duels", count);
  if (unit === "win") return tn("{count} win", "{count} wins", count);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

/** The heading for a column of scores. @param {string} unit */
export function units(unit) {
  const usual = { point: t("Points"), coin: t("Coins"), cell: t("Cells"), duel: t("Duels"), win: t("Wins") };
  return new Map(Object.entries(usual)).get(unit) ?? `${unit[0].toUpperCase()}${unit.slice(1)}s`;
}

/** @type {(stamp: string) => string} What a night's picture is saved as. */
export const pictureName = (stamp) => `${tc("in a file's name", "games-night")}-${stamp}.png`;
