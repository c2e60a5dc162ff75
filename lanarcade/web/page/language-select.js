// @ts-check
// A picker of languages for a plain page: a globe, and the browser's own list.

import { sprite } from "./art.js";
import { h } from "./dom.js";
import { languageChoices, pickLanguage } from "./languages.js";
import { language, t } from "./words.js";

export function languageSelect() {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => pickLanguage(target.value);
  const options = languageChoices().map(({ tag, name }) =>
    h("option", { value: tag, lang: tag, selected: tag === language() ? "" : null }, name));
  return h("label.language", sprite("globe", /** @type {object} */ ({ width: 26, height: 26 })),
    h("select", { "aria-label": t("Language"), onchange }, options));
}
