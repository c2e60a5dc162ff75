// @ts-check
// The games from which whoever is last picks a night's next.

import { h } from "../dom.js";
import { button, gameArt, headline, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { sending } from "../visit.js";
import { t } from "../words.js";

/** @import { Offer } from "../wire.js" */

const COLOURS = ["teal", "purple", "orange"];

/** @param {string} game */
const titleOf = (game) => mirror.games.get(game)?.title ?? game;

/** @param {Offer} offer */
function news({ picker, picked, by_lot: byLot }) {
  const { name } = picker;
  if (!picked) return mirror.isMe(picker) ? t("Pick the next game!") : t("{name} is picking…", { name });
  const game = titleOf(picked);
  // Translators: The house is the arcade itself, as in a casino.
  return byLot ? t("The house picks {game}!", { game }) : t("{name} picks {game}!", { name, game });
}

/**
 * @param {Offer} offer
 * @param {string | number} clock
 * @param {string} [pause] Why the night is paused, if it is.
 */
export function picking(offer, clock, pause) {
  const { picker, games, picked } = offer;
  const off = !mirror.isMe(picker) || Boolean(picked || pause);
  const cabinets = games.map((game, index) =>
    button(game === picked ? "gold" : COLOURS[index], sending({ type: "pick", game }),
      { off, label: titleOf(game), keys: `${index + 1}`, class: picked && (game === picked ? "lit" : "passed") },
      h("span.glass", gameArt("game", game)), h("span", titleOf(game))));
  return [
    h(".picker", portrait(picker, picked ? "smug" : "thinking"), h("p", { role: "status" }, pause ?? news(offer)),
      !picked && headline(clock, { role: "timer" })),
    h(".on-offer", cabinets),
  ];
}
