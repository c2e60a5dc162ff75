// @ts-check
// The games from which whoever is last picks a night's next.

import { h } from "../dom.js";
import { button, gameArt, headline, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { t } from "../words.js";

/** @import { Offer } from "../wire.js" */

const COLOURS = ["teal", "purple", "orange"];

/** @param {Offer} offer @param {(game: string) => string} titleOf */
function news({ picker, picked, by_lot: byLot }, titleOf) {
  const { name } = picker;
  if (!picked) return mirror.isMe(picker) ? t("Pick the next game!") : t("{name} is picking…", { name });
  const game = titleOf(picked);
  // Translators: The house is the arcade itself, as in a casino.
  return byLot ? t("The house picks {game}!", { game }) : t("{name} picks {game}!", { name, game });
}

/**
 * @param {{offer: Offer, pause_reason?: string}} event
 * @param {string | number} clock
 * @param {(game: string) => string} titleOf
 * @param {(game: string) => unknown} [pick] Makes the handler for a press. Without it, the games are only on show.
 */
export function picking({ offer, pause_reason: pause }, clock, titleOf, pick) {
  const { picker, games, picked } = offer;
  const off = !mirror.isMe(picker) || Boolean(picked || pause);
  const lookOf = (/** @type {string} */ game) => (picked && game !== picked ? "passed" : (picked || !pick) && "lit");
  const cabinets = games.map((game, index) =>
    button(game === picked ? "gold" : COLOURS[index], pick?.(game),
      { off, label: titleOf(game), keys: `${index + 1}`, class: lookOf(game) },
      h("span.glass", gameArt("game", game)), h("span", titleOf(game))));
  return [
    h(".picker", portrait(picker, picked ? "smug" : "thinking"),
      h("p", { role: "status" }, pause ?? news(offer, titleOf)), !picked && headline(clock, { role: "timer" })),
    h(".on-offer", cabinets),
  ];
}
