// @ts-check
// The title of a copy.

import { tc } from "../words.js";

const TAIL = 8;

/**
 * One that is not `taken`. A long title loses its middle, since its end often says which part it is.
 * @type {(title: string, kind: "copy" | "mine", most: number, taken: string[]) => string}
 */
export function titleOfCopy(title, kind, most, taken) {
  // Translators: One short word in brackets after a title, as in "Animals (copy)" or "Animals (mine)".
  const words = { copy: tc("after a title", "copy"), mine: tc("after a title", "mine") }, word = words[kind];
  const stem = title.replace(/ \(([^()]+?)( \d+)?\)$/, (end, was) => (Object.values(words).includes(was) ? "" : end));
  const letters = [...stem.trim()];
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` (${word} ${number})` : ` (${word})`;
    const room = most - ending.length;
    const kept = letters.length > room ? [...letters.slice(0, room - TAIL - 1), "…", ...letters.slice(-TAIL)] : letters;
    const made = kept.join("") + ending;
    if (!taken.some((one) => one.toLowerCase() === made.toLowerCase())) return made;
  }
}
