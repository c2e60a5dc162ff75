// The show around a party's games: each one's how-to, the votes, and the awards.

import { hasSprite, picture, sprite } from "../art.js";
import { h } from "../dom.js";
import { button, listed, panel, portrait, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { sending } from "../visit.js";

const PICTURE_DOTS = 48;

function pictures(names) {
  return names.filter(hasSprite).map((name) => {
    const { width, height } = picture(name);
    return sprite(name, { tint: "orange", "--scale": Math.min(PICTURE_DOTS / Math.max(width, height), 3) });
  });
}

/** Each step stays once it has come, so that a slow reader misses nothing. */
export const howTo = (game) =>
  h("ol.steps", { key: game.name, ...scrolling("How to play") }, game.how_to.map(({ caption, before, after = [] }, index) =>
    h("li", { "--step": index }, h(".row", pictures(before), after.length > 0 && h(".row.after", h("b", "▶"), pictures(after))), h("p", caption))));

export function voteButton(words, to) {
  const { event: { votes, votes_needed: needed }, standing } = mirror;
  return button("orange.big", sending({ type: "vote", to }), { off: Boolean(standing?.person.ready), label: words }, votes ? `${words} ${votes}/${needed}` : words);
}

export const awards = (prizes) =>
  panel("recap.awards", "AWARDS", h("ul", scrolling("Awards"), prizes.map(({ title, sprite: art, winners, feat }) =>
    h("li", h(".glass", sprite(hasSprite(art) ? art : "crown")),
      h(".about", h("b", title.toUpperCase()), h("small", `${listed(winners.map((one) => one.name))}: ${feat}`)), portrait(winners[0], "smug")))));
