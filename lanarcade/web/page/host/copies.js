// @ts-check
// The title of a copy.

const TAIL = 8;

/**
 * One that is not `taken`. A long title loses its middle, since its end often says which part it is.
 * @type {(title: string, word: "copy" | "mine", most: number, taken: string[]) => string}
 */
export function titleOfCopy(title, word, most, taken) {
  const letters = [...title.replace(/ \((copy|mine)( \d+)?\)$/, "").trim()];
  for (let number = 1; ; number++) {
    const ending = number > 1 ? ` (${word} ${number})` : ` (${word})`;
    const room = most - ending.length;
    const kept = letters.length > room ? [...letters.slice(0, room - TAIL - 1), "…", ...letters.slice(-TAIL)] : letters;
    const made = kept.join("") + ending;
    if (!taken.some((one) => one.toLowerCase() === made.toLowerCase())) return made;
  }
}
