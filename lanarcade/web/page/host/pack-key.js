// @ts-check
// Carrying a corrected key from a quiz's report into its pack, so that the next class is not marked by the old one.

/** @import { Difficulty } from "../wire.js" */
import { t } from "../words.js";
import { choicesOf, rightOnes } from "./quiz-editor.js";
import { ask, room, tell } from "./server.js";

/** @type {(one: string, other: string) => boolean} */
const sameWords = (one, other) => one.trim().split(/\s+/).join() === other.trim().split(/\s+/).join();

/** @type {(title: string, asked: Difficulty, key: number[]) => Promise<void>} */
export function offerKeyToPack(title, { text, choices }, key) {
  /** @type {(item: any) => number[]} */
  const numbersIn = (item) =>
    choices.map((choice) => choicesOf(item).findIndex((/** @type {string} */ one) => sameWords(one, choice)) + 1);
  const asks = t("Change the answer in {title} too, for the next class?", { title });
  return offer(title, text, asks, (item) => item.choices && !numbersIn(item).includes(0), (item) => {
    const correct = key.map((place) => numbersIn(item)[place]).sort();
    return `${correct}` !== `${rightOnes(item)}` && { correct };
  });
}

/** @type {(title: string, asked: Difficulty, typed: string, accepted: boolean) => Promise<void>} */
export async function offerAnswerToPack(title, { text, kind }, typed, accepted) {
  if (kind !== "typed") return;
  const values = { title, answer: typed };
  const asks = accepted ? t("Accept “{answer}” in {title} too, for the next class?", values)
    : t("Reject “{answer}” in {title} too, for the next class?", values);
  await offer(title, text, asks, (item) => item.type === "typed", (item) => {
    const own = item.wildcards ? typed.replaceAll("*", "\\*") : typed;
    /** @type {string[]} */
    const others = item.answers.filter((/** @type {string} */ one) => !sameWords(one, own));
    const answers = accepted ? [...others, own] : others;
    const isFinished = answers.some(Boolean) && answers.length <= room.most.answers;
    return isFinished && answers.length !== item.answers.length && { answers };
  });
}

/**
 * It asks only if the editor keeps that pack. The pack may have been edited since, so the question is found by its
 * words, and is left alone if two fit. `changeTo` gives the fields that must change, if any must.
 * @type {(title: string, text: string, asks: string, fits: (item: any) => boolean,
 *   changeTo: (item: any) => object | false) => Promise<void>}
 */
async function offer(title, text, asks, fits, changeTo) {
  /** @type {{packs: {name: string, file?: string}[]}} */
  const { packs } = await ask("packs");
  const file = packs.find((one) => one.name === title)?.file;
  if (!file) return;
  /** @type {{revision: string, title: string, questions: any[]}} */
  const pack = await ask("open-pack", { file });
  const items = pack.questions.filter((one) => sameWords(one.question, text) && fits(one));
  const change = items.length === 1 && changeTo(items[0]);
  if (!change || !window.confirm(asks)) return;
  Object.assign(items[0], change);
  await ask("save-pack", { file, revision: pack.revision, title: pack.title, questions: pack.questions });
  tell(t("Saved"));
}
