// The first three on steps, and everyone else below.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { listed, nameTag, portrait, range, scrolling } from "../look.js";
import { mirror } from "../mirror.js";

const STEPS = ["gold", "slate", "orange"];
const PAPERS = ["red", "yellow", "cyan", "pink", "green"];

export const victory = (names) => `${listed(names, 2)} ${names.length > 1 ? "win" : "wins"}!`;

export const confetti = () =>
  h(".confetti", range(30).map((index) =>
    h("i", { class: PAPERS[index % PAPERS.length], "--across": (index * 37) % 100, "--wait": (index * 13) % 20 })));

/** Each finisher has a `place`, `person`, `score` and `mood`. */
export function podium(ranked) {
  const steps = ranked.slice(0, 3).map(({ place, person, score, mood }) =>
    h("li", { "--rank": Math.min(place, 3) }, mood === "happy" && sprite("trophy", { class: "trophy" }), portrait(person, mood),
      h(".block", { class: STEPS[Math.min(place, 3) - 1] }, h("b", place), h(".plate", nameTag(person), h("small", score)))));
  const others = ranked.slice(3).map(({ place, person, score }) =>
    h("li", { class: mirror.isMe(person) && "own" }, h("b", place), nameTag(person), h("small", score)));
  return [h("ol.podium", { class: steps.length === 3 && "full" }, steps), others.length > 0 && h("ol.others", scrolling("The other places"), others)];
}
