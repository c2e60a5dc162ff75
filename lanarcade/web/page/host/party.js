// @ts-check
// A party on the projector, made of the guests' own screens. A shadow root keeps their styles from the host's.

/** @import { LiveEvent } from "../wire.js" */
import { h, patch } from "../dom.js";
import { loadSheet } from "../loader.js";
import { caption, gameArt, headline, portrait } from "../look.js";
import { picking } from "../screens/picking.js";
import { confetti } from "../screens/podium.js";
import { award, awards, howTo } from "../screens/show.js";
import { revealed, revealing, standings } from "../screens/standings.js";
import { t } from "../words.js";
import { room } from "./server.js";

/** @type {(game: string) => string} */
const titleOf = (game) => room.titles[game] ?? game;
/** @type {(layout: string, ...children: unknown[]) => unknown} */
const scene = (layout, ...children) => h(`main.rays.on-projector.${layout}`, { key: layout }, ...children);

/** @param {LiveEvent} event */
function ending(event) {
  const { prizes = [], unrevealed } = event;
  if (event.awarding) return scene("awarding", award(prizes[prizes.length - 1]));
  const { heading, steps, others } = unrevealed ? revealing(event) : revealed(event);
  return scene("results", !unrevealed && confetti(), h(".column.honours", heading, steps, others),
    prizes.length > 0 && h(".column.story", awards(prizes)));
}

/** @param {LiveEvent} event */
function beat(event) {
  if (event.phase === "over") return ending(event);
  const { offer } = event;
  const game = event.games[event.stage];
  const title = headline(titleOf(game));
  const seconds = event.paused ? "II" : Math.ceil(event.seconds);
  const clock = event.phase === "countdown" && headline(seconds, { role: "timer" });
  if (offer?.shown) return scene("picking", picking({ ...event, offer }, seconds, titleOf));
  if (event.how_to) return scene("explaining", howTo({ steps: [], twist: "", ...event }), h(".row", clock, title));
  const billing = offer
    ? [portrait(offer.picker, "thinking"), caption(t("{name} picks the next game.", { name: offer.picker.name }))]
    : [gameArt("game", game), title];
  return scene("event", h(".column.billing", billing, clock, event.bounty && caption(event.bounty)),
    h(".column.story", standings(event)));
}

/** @param {Element} frame */
function stageIn(frame) {
  if (!frame.shadowRoot) {
    const stage = frame.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
    Object.assign(stage, { className: "screen", hidden: true }); // The style sheet shows it.
    loadSheet("page", stage);
  }
  return frame.shadowRoot?.lastElementChild;
}

/** @param {LiveEvent} event */
export const party = (event) =>
  h(".party", { key: "party", drawn: (/** @type {Element} */ frame) => patch(stageIn(frame), [beat(event)]) });
