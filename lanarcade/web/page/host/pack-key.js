// @ts-check
// Carrying a corrected key from a quiz's report into its pack, so that the next class is not marked by the old one.

/** @import { Difficulty } from "../wire.js" */
import { t } from "../words.js";
import { choicesOf, rightOnes } from "./quiz-editor.js";
import { ask, tell } from "./server.js";

/** @type {(one: string, other: string) => boolean} */
const sameWords = (one, other) => one.trim().split(/\s+/).join() === other.trim().split(/\s+/).join();

/**
 * It asks only if the editor keeps that pack. The pack may have been edited since, so everything is found by its words.
 * @type {(title: string, asked: Difficulty, key: number[]) => Promise<void>}
 */
export async function offerKeyToPack(title, { text, choices }, key) {
  /** @type {{packs: {name: string, file?: string}[]}} */
  const { packs } = await ask("packs");
  const file = packs.find((one) => one.name === title)?.file;
  if (!file) return;
  /** @type {{revision: string, title: string, questions: any[]}} */
  const pack = await ask("open-pack", { file });
  for (const item of pack.questions.filter((one) => one.choices && sameWords(one.question, text))) {
    /** @type {string[]} */
    const written = choicesOf(item);
    const numbers = choices.map((choice) => written.findIndex((one) => sameWords(one, choice)) + 1);
    const correct = key.map((place) => numbers[place]).sort();
    if (numbers.includes(0) || `${correct}` === `${rightOnes(item)}`) continue;
    if (!window.confirm(t("Change the answer in {title} too, for the next class?", { title }))) return;
    item.correct = correct;
    await ask("save-pack", { file, revision: pack.revision, title: pack.title, questions: pack.questions });
    return tell(t("Saved"));
  }
}
