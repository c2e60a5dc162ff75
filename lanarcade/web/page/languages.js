// @ts-check
// What a picker of languages offers, and what picking one does.

import { LANGUAGES } from "./made.js";
import { lasting } from "./storage.js";
import { speak } from "./words.js";

/** Each language's tag, with its name as its speakers write it. */
export const languageChoices = () => LANGUAGES.map((tag) => {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return { tag, name: name[0].toUpperCase() + name.slice(1) };
});

/** It is remembered on this device, for both pages. @param {string} tag */
export function pickLanguage(tag) {
  lasting.set("language", tag);
  return speak(tag);
}
