// A live event between matches: the standings, what is next, and at last the podium.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keepTicking, now } from "../frames.js";
import { role } from "../identity.js";
import { button, caption, headline, howToPlay, panel } from "../look.js";
import { mirror } from "../mirror.js";
import { play } from "../sound.js";
import { follow, sending, sitOut } from "../visit.js";
import { confirm } from "./dialogs.js";
import { confetti } from "./podium.js";
import { pictureButton } from "./night-picture.js";
import { askRealName } from "./real-name.js";
import { recap } from "./recap.js";
import { regularButton } from "./regulars.js";
import { backButton, room } from "./room.js";
import { picking } from "./picking.js";
import { award, awards, beatOf, howTo, progressOf } from "./show.js";
import { revealed, revealing, standings } from "./standings.js";
import { ordinal, percent, plural, t, tn } from "../words.js";

const MOST_LABELS = 8;
const ending = { unrevealed: 0, showingAll: false, cheered: null };

export const stopFollowing = () => follow(false);

export function askToSitOut() {
  const act = () => {
    sitOut(true);
    stopFollowing();
  };
  // Translators: To sit out is to stop taking part in an event for a while.
  confirm(t("SIT OUT?"), t("You will not be seated again until you come back. You keep your points."), t("SIT OUT"), act, () => mirror.event.phase !== "over");
}

function voteButton(words, to) {
  const { event: { votes, votes_needed: needed }, standing } = mirror;
  return button("orange.big", sending({ type: "vote", to }), { off: Boolean(standing?.person.ready), label: words }, votes ? `${words} ${votes}/${needed}` : words);
}

function shareRates(rates) {
  const percents = rates.map((rate) => percent(rate));
  // Translators: Shared is the choice in Steal or Share.
  return rates.length > 0 && panel("rates", t("HOW MANY SHARED, BY ROUND"),
    h(".columns", { role: "img", "aria-label": percents.join(", ") }, rates.map((rate, round) =>
      h("span", { "--share": rate }, rates.length <= MOST_LABELS && h("b", percents[round])))));
}

/** A line's number is shown large, and is not said twice if the line begins with it. */
const counted = (line, count) => [count, line.startsWith(`${count} `) ? line.slice(`${count} `.length) : line, line];

/** A title, a large figure and a note beside it, and perhaps those two as one line. */
function outlook(event, game) {
  if (event.paused) return [t("PAUSED"), "II", event.pause_reason];
  if (event.phase === "names") return [t("REAL NAMES, PLEASE"), ...counted(tn("{count} still to type a name", "{count} still to type a name", event.unnamed ?? 0), event.unnamed ?? 0)];
  if (event.partner && !event.playing) {
    const [match, matches] = event.partner;
    return [t("UNDER WAY"), `${match}/${matches}`, match < matches ? t("New partners next!") : t("The richest get the most points.")];
  }
  if (event.phase === "playing") return event.playing ? [t("UNDER WAY"), ...counted(tn("{count} still playing", "{count} still playing", event.playing), event.playing)] : [t("UNDER WAY"), "✓", t("All done")];
  keepTicking();
  const seconds = Math.max(Math.ceil(event.starts - now()), 0);
  if (event.offer) return [t("UP NEXT"), seconds, mirror.isMe(event.offer.picker) ? t("You pick the next game!") : t("{name} picks the next game.", { name: event.offer.picker.name })];
  return [t("UP NEXT"), ...counted(tn("{count} second to {game}", "{count} seconds to {game}", seconds, { game: game?.title }), seconds)];
}

/** One line, for someone who is still reading a result. */
export function eventNews() {
  const { event, lesson } = mirror;
  if (lesson) return lesson.progress ?? "";
  if (event.phase === "over") return t("{event} is over.", { event: event.title });
  const [, figure, note, line = `${figure} ${note}`] = outlook(event, mirror.games.get(event.games[event.stage]));
  return event.paused ? note : line;
}

function reveal(event) {
  const { title, unrevealed, prizes = [] } = event;
  if (ending.unrevealed !== unrevealed) play("drumroll");
  ending.unrevealed = unrevealed;
  const { heading, steps, others } = revealing(event);
  return room({ backdrop: "rays", layout: "results", title },
    h(".column.honours", heading, steps),
    h(".column.story", others, prizes.length > 0 && awards(prizes)));
}

function ownResult({ place, points }, unit) {
  const score = plural(points, unit);
  return place === 1 ? t("You won, with {score}.", { score }) : t("You came {place}, with {score}.", { place: ordinal(place), score });
}

function finale(event) {
  if (ending.cheered !== event.event) play(event.show ? "applause" : "win");
  ending.cheered = event.event;
  const { heading, steps } = revealed(event);
  return room({ backdrop: "rays", layout: "results", title: event.title }, confetti(),
    h(".column.honours", heading, steps,
      event.show && mirror.standing && caption(ownResult(mirror.standing, event.unit))),
    h(".column.story", event.prizes?.length && !ending.showingAll ? awards(event.prizes) : standings(event), shareRates(event.share_rates), mirror.lesson?.lines && recap(mirror.lesson),
      h(".row", pictureButton(), event.show && mirror.standing && voteButton(t("PLAY AGAIN"), "play_again")),
      h(".row", event.prizes?.length > 0 && button("blue", () => (ending.showingAll = !ending.showingAll), {}, ending.showingAll ? t("AWARDS") : t("STANDINGS")),
        button("green", stopFollowing, { keys: "Escape" }, t("BACK TO THE LOBBY")))));
}

export function eventScreen() {
  const { event, standing } = mirror;
  const layout = beatOf(event);
  if (layout === "awarding") return room({ backdrop: "rays", layout, title: event.title }, award(event.prizes.at(-1)));
  if (layout === "results") return event.unrevealed ? reveal(event) : finale(event);
  const takingPart = standing && !role().sitsOut;
  const game = mirror.games.get(event.games[event.stage]);
  const [title, figure, note] = outlook(event, game);
  const lastStage = event.phase === "playing" && event.stage + 1 === event.games.length;
  const promise = lastStage ? t("Stay here for the podium.") : t("Stay here. You will be seated.");
  const back = takingPart ? backButton(t("SIT OUT"), askToSitOut) : backButton(t("LOBBY"), stopFollowing);
  if (layout === "picking") {
    return room({ backdrop: "rays", layout, title: t("WHAT NEXT?"), back },
      picking(event, figure, (name) => mirror.games.get(name)?.title ?? name, (name) => sending({ type: "pick", game: name })));
  }
  if (layout === "explaining") {
    return room({ backdrop: "rays", layout, title: game?.title, back }, howTo(event),
      // Translators: The player has understood the rules.
      h(".row", headline(figure, { role: "timer" }), takingPart && !event.paused ? voteButton(t("GOT IT"), "skip") : caption(note)));
  }
  return room({ backdrop: "rays", layout, title: event.title, back },
    h(".column",
      panel("next", [h("span", { role: "status" }, title), h("span", progressOf(event))],
        h(".row", headline(figure), h("p", note)), game && !event.offer && howToPlay(game)),
      standing?.unnamed ? button("green", askRealName, {}, t("TYPE MY NAME"))
        : caption(takingPart ? promise : t("You are watching."))),
    h(".column.story", event.bounty && h("p.champion", { role: "status" }, sprite("crown"), h("span", event.bounty)),
      standings(event), !standing?.points && regularButton(), shareRates(event.share_rates)));
}
