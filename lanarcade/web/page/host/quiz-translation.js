// @ts-check
// A question's words in a second language, in the editor. Its choices stay in step with the question's own.

import { h } from "../dom.js";
import { languageChoices } from "../languages.js";
import { t } from "../words.js";
import { button, input, labelled, note, row, select, sure } from "./parts.js";
import { room } from "./server.js";

/** @typedef {{ question?: string, choices?: string[], answers?: string[], explanation?: string }} Texts */
/** @typedef {Texts & { language: string }} Words */
/** @typedef {Texts & { type?: string, translations?: Words[] }} Item */
/** @typedef {{ questions: Item[], language?: string }} Pack */

const LETTERS = "ABCDEF";

/** @param {Item} item */
const all = (item) => (Array.isArray(item.translations) ? item.translations : []);
/** @param {Words} words */
const isBegun = ({ question, choices = [], answers = [], explanation }) =>
  [question, ...choices, ...answers, explanation].some(Boolean);

/** The one that is being written. At first it is the first that the pack has. @param {Pack} pack */
export const secondLanguage = (pack) => (pack.language ??= pack.questions.flatMap(all)[0]?.language ?? "");

/** @param {Item} item @param {string} language */
export const translationOf = (item, language) => all(item).find((one) => one.language === language);

/** @param {Item} item */
export const languagesOf = (item) => all(item).map((one) => one.language);

/** With no `place`, all of them go. @param {Item} item @param {number} [place] */
export function removeTranslatedChoices(item, place) {
  for (const words of all(item)) words.choices?.splice(place ?? 0, place === undefined ? Infinity : 1);
}

/** An empty one is not kept. @param {Item} item @param {Words} words */
function keep(item, words) {
  const kept = translationOf(item, words.language)
    ? all(item).map((one) => (one.language === words.language ? words : one))
    : [...all(item), words];
  item.translations = kept.filter(isBegun);
  if (!item.translations.length) delete item.translations;
}

/** @param {Pack} pack @param {Item} item @param {string[]} choices Those that can be translated. */
export function translationFields(pack, item, choices) {
  const language = secondLanguage(pack);
  const offered = [["", t("None")], ...languageChoices().map(({ tag, name }) => [tag, name])];
  const pick = (/** @type {string} */ tag) => (pack.language = tag);
  const picker = labelled(t("Second language"), select(language, offered, pick));
  if (!language) return h(".translation", picker);

  const now = () => translationOf(item, language) ?? { language };
  const words = now();
  const change = (/** @type {Partial<Words>} */ changes) => keep(item, { ...now(), ...changes });
  /** @type {(label: string, value: unknown, set: (typed: string) => void, props: object) => unknown} */
  const field = (label, value, set, props) =>
    labelled(label, input("textarea", value ?? "", set,
      { lang: language, rows: 2, maxlength: room.most.question, ...props }));
  const setChoice = (/** @type {number} */ place, /** @type {string} */ typed) =>
    change({ choices: choices.map((_, at) => (at === place ? typed : now().choices?.[at] ?? "")) });
  const remove = sure(t("Remove this translation?"), () => keep(item, { language }));
  return h(".translation", picker,
    note(t("Pupils who use this language get these words. Everyone else gets the question as it is above.")),
    field(t("The question, translated"), words.question, (question) => change({ question }),
      { placeholder: item.question }),
    choices.map((own, at) => field(t("Choice {letter}, translated", { letter: LETTERS[at] }), words.choices?.[at],
      (typed) => setChoice(at, typed), { placeholder: own, rows: 1, maxlength: room.most.choice })),
    item.type === "typed" && field(t("More accepted answers, which count for everyone"), words.answers?.join("\n"),
      (typed) => change({ answers: typed.split("\n") }), { maxlength: null }),
    field(t("The explanation, translated"), words.explanation, (explanation) => change({ explanation }),
      { placeholder: item.explanation }),
    isBegun(words) && row(button(t("Remove the translation"), remove, { kind: "quiet" })));
}
