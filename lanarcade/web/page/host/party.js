// @ts-check
// A party on the projector, made of the guests' own screens. A shadow root keeps their styles from the host's.

/** @import { LiveEvent } from "../wire.js" */
import { h, patch } from "../dom.js";
import { loadSheet } from "../loader.js";
import { caption, gameArt, headline, portrait } from "../look.js";
import { picking } from "../screens/picking.js";
import { confetti } from "../screens/podium.js";
import { award, awards, beatOf, howTo } from "../screens/show.js";
import { revealed, revealing, standings } from "../screens/standings.js";
import { t } from "../words.js";
import { room } from "./server.js";

/** @type {(game: string) => string} */
const titleOf = (game) => room.titles[game] ?? game;

/** @param {LiveEvent} event */
function results(event) {
  const { prizes = [], unrevealed } = event;
  const { heading, steps, others } = unrevealed ? revealing(event) : revealed(event);
  return [!unrevealed && confetti(), h(".column.honours", heading, steps, others),
    prizes.length > 0 && h(".column.story", awards(prizes))];
}

/**
 * @param {string} beat
 * @param {LiveEvent} event
 */
function onStage(beat, event) {
  const { offer, prizes = [] } = event;
  if (beat === "awarding") return award(prizes[prizes.length - 1]);
  if (beat === "results") return results(event);
  const game = event.games[event.stage];
  const title = headline(titleOf(game));
  const seconds = event.paused ? "II" : Math.ceil(event.seconds);
  const clock = event.phase === "countdown" && headline(seconds, { role: "timer" });
  if (beat === "picking" && offer) return picking({ ...event, offer }, seconds, titleOf);
  if (beat === "explaining") return [howTo({ steps: [], twist: "", ...event }), h(".row", clock, title)];
  const billing = offer
    ? [portrait(offer.picker, "thinking"), caption(t("{name} picks the next game.", { name: offer.picker.name }))]
    : [gameArt("game", game), title];
  return [h(".column.billing", billing, clock, event.bounty && caption(event.bounty)),
    h(".column.story", standings(event))];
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
export function party(event) {
  const beat = beatOf(event);
  const scene = h(`main.rays.on-projector.${beat}`, { key: beat }, onStage(beat, event));
  return h(".party", { key: "party", drawn: (/** @type {Element} */ frame) => patch(stageIn(frame), [scene]) });
}
