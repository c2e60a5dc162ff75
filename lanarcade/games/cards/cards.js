// Two characters across a table, and the cards in a player's hand.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { button, colourOf, nameTag, portrait } from "/look.js";
import { plural, t, tc } from "/words.js";

export const CARDS = ["SHARE", "STEAL", "TRAP"];
export const COLOURS = { SHARE: "green", STEAL: "red", TRAP: "blue" };

export const label = (card) => ({ SHARE: tc("card", "SHARE"), STEAL: tc("card", "STEAL"), TRAP: tc("card", "TRAP") })[card];
export const signed = (count) => (count > 0 ? `+${count}` : `${count}`);
export const icon = (card, size = "medium") => sprite(`${card.toLowerCase()}.${size}`, { alt: label(card) });
export const miniCard = (card) => sprite(`card.${card.toLowerCase()}.mini`, { alt: label(card) });

const cardFace = (card) => h("span.card-face", sprite(`card.${card.toLowerCase()}`), h("b.ribbon", { class: COLOURS[card] }, label(card)));

function cardOf({ laid, card }) {
  if (card) return h(".laid.turning", { key: card }, sprite("card.back"), cardFace(card));
  return laid ? h(".laid.down", { key: "down" }, sprite("card.back", { alt: t("face down") })) : h(".laid.missing");
}

const character = ({ person, mood, hat, hatLabel }) =>
  h(".character", portrait(person, mood), hat && sprite(hat, { class: "hat" }), hatLabel && h("b.ribbon", hatLabel));

/** What was won or lost lies over the card, clear of the face. */
const winnings = ({ won = null }) => won !== null && h("b.won", { class: won < 0 ? "red" : won ? "yellow" : "mist" }, signed(won));

const purse = ({ coins }) => coins !== undefined && h("b.wealth", { "aria-label": plural(coins, "coin") }, sprite("coin.0"), coins);

/** Each of the two has a `person` and a `mood`, and may have `says`, `laid`, `card`, `won`, `hat`, `hatLabel`, `coins` and `details`. */
export function standoff(pair, middle, tense = false) {
  return h(".standoff", { class: tense && "tense" },
    pair.map(({ says }) => h("p.speech", { key: says, class: !says && "unseen" }, says)),
    h(".players", character(pair[0]), pair.map((one) => h(".hand-down", cardOf(one), winnings(one))), character(pair[1])),
    h(".baize", [0, 1].map((side) => h(".plate", { class: colourOf(pair[side].person) }, nameTag(pair[side].person), h("small", pair[side].details), purse(pair[side]))),
      h(".pot", middle)));
}

/** The first `live` of them can be played. */
export function hand(cards, notes, live, chosen, play) {
  return h(".row.held-cards", cards.map((card, index) =>
    button(COLOURS[card], () => play(index), { off: index >= live, label: label(card), keys: `${index + 1}`, class: card === chosen && "gold lit" },
      cardFace(card), h("small", card === chosen ? t("Locked in") : notes[index]))));
}
