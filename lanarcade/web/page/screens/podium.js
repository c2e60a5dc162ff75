// The first three places on steps, each with everyone who ties for it, and the others below.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { face, nameTag, portrait, range, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { listed, t, tn } from "../words.js";

const STEPS = ["gold", "slate", "orange"];
const PAPERS = ["red", "yellow", "cyan", "pink", "green"];
const MOST_LINES = 4.5; // Of names on a step. Any more scroll, and the arrow that says so takes the half line.
const MOST_PORTRAITS = 8;

export const victory = (names) => tn("{names} wins!", "{names} win!", names.length, { names: listed(names, 2) });

export const confetti = () =>
  h(".confetti", range(30).map((index) =>
    h("i", { class: PAPERS[index % PAPERS.length], "--across": (index * 37) % 100, "--wait": (index * 13) % 20 })));

/** Of a large room only some are listed, and the list may stop in the middle of a tie. */
export function mayHaveMore(ranked, total, place) {
  const upToHere = ranked.filter((one) => one.place <= place).length;
  return ranked.length < total && ranked[upToHere]?.place !== upToHere + 1;
}

function step(place, sharers, unfinished) {
  const alike = sharers.every(({ score }) => score === sharers[0].score);
  const names = sharers.map(({ person, score }) => h("li", person.masked ? person.name : nameTag(person), !alike && h("small", score)));
  return h("li", { "--rank": place, "--sharers": Math.min(sharers.length, 3), class: sharers.length > 1 && "tied" },
    sharers.some(({ mood }) => mood === "happy") && sprite("trophy", { class: "trophy" }),
    h(".faces", sharers.slice(0, MOST_PORTRAITS).map(({ person, mood }) => (person.masked ? face("masked", mood, { tint: "slate", class: "portrait" }) : portrait(person, mood)))),
    h(".block", { class: STEPS[place - 1] }, h("b", place),
      h(".plate", h("ul", sharers.length > 1 && scrolling(t("Tied in place {number}", { number: place })), names, unfinished && h("li", h("small", t("and maybe more")))),
        alike && h("small", sharers[0].score))));
}

/** Each finisher has a `place`, `person`, `score` and `mood`. There were `total` in all. */
export function podium(ranked, total) {
  const groups = [1, 2, 3].map((place) => [place, ranked.filter((one) => one.place === place)]).filter(([, sharers]) => sharers.length);
  const needed = groups.map(([place, sharers]) => sharers.length + Number(mayHaveMore(ranked, total, place)));
  const lines = Math.min(Math.max(1, ...needed), MOST_LINES);
  const others = ranked.filter(({ place }) => place > 3).map(({ place, person, score }) =>
    h("li", { class: mirror.isMe(person) && "own" }, h("b", place), nameTag(person), h("small", score)));
  return {
    steps: h("ol.podium", { class: groups.length === 3 && "full", "--lines": lines },
      groups.map(([place, sharers]) => step(place, sharers, mayHaveMore(ranked, total, place)))),
    others: others.length > 0 && h("ol.others", scrolling(t("The other places")), others),
  };
}
