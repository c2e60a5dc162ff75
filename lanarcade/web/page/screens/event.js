// A live event between matches: the standings, what is next, and at last the podium.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keepTicking, now } from "../frames.js";
import { role } from "../identity.js";
import { button, caption, headline, howToPlay, nameTag, panel, portrait, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { play } from "../sound.js";
import { follow, sitOut } from "../visit.js";
import { confirm } from "./dialogs.js";
import { confetti, mayHaveMore, podium, victory } from "./podium.js";
import { pictureButton } from "./night-picture.js";
import { askRealName } from "./real-name.js";
import { recap } from "./recap.js";
import { regularButton } from "./regulars.js";
import { backButton, room } from "./room.js";
import { picking } from "./picking.js";
import { award, awards, howTo, progressOf, voteButton } from "./show.js";
import { ordinal, percent, plural, t, tn, units } from "../words.js";

const MOST_LABELS = 8;
const UNREVEALED = { player: "", name: "???", avatar: "masked", masked: true };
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

/** Of a large room, the page is sent the leaders and the player's neighbours. */
function standings({ standings, unit, entrants = standings.length }) {
  const rows = standings.map((one, index) => {
    const afterGap = one.place > index + 1 && standings[index - 1]?.place <= index;
    return h("li", { key: one.person.player, class: [mirror.isMe(one.person) && "own", afterGap && "after-gap"] },
      h("b", one.place), portrait(one.person), nameTag(one.person),
      one.playing && sprite("clock", { alt: t("still playing") }), one.gained !== 0 && h(one.gained > 0 ? "small.free" : "small.lost", one.gained > 0 ? `+${one.gained}` : one.gained), h("b.points", one.points));
  });
  const count = mirror.standing ? t("{place} of {players}", { place: ordinal(mirror.standing.place), players: entrants }) : tn("{count} player", "{count} players", entrants);
  // Translators: The blank is POINTS or COINS, as a heading. "STANDINGS: {units}" will do.
  return panel("standings", [h("span", t("STANDINGS, IN {units}", { units: units(unit).toUpperCase() })), h("span", count)], h("ol", scrolling(t("Standings")), rows));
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

/** The top places come from the bottom up, on every screen at once. */
function reveal({ title, standings, unit, entrants, unrevealed, prizes = [] }) {
  if (ending.unrevealed !== unrevealed) play("drumroll");
  ending.unrevealed = unrevealed;
  // A masked step does not tell how many share it.
  const ranked = standings.filter(({ place }, index) => place > unrevealed || place === index + 1).map(({ place, person, points }) =>
    (place > unrevealed ? { place, person, score: plural(points, unit), mood: "smug" } : { place, person: UNREVEALED, score: "?", mood: "idle" }));
  const { steps, others } = podium(ranked, ranked.length + entrants - standings.length);
  return room({ backdrop: "rays", layout: "results", title },
    h(".column.honours", headline(unrevealed === 1 ? t("AND THE WINNER IS…") : t("IN {place} PLACE…", { place: ordinal(unrevealed).toUpperCase() }), { role: "status" }), steps),
    h(".column.story", others, prizes.length > 0 && awards(prizes)));
}

function ownResult({ place, points }, unit) {
  const score = plural(points, unit);
  return place === 1 ? t("You won, with {score}.", { score }) : t("You came {place}, with {score}.", { place: ordinal(place), score });
}

function finale(event) {
  if (ending.cheered !== event.event) play(event.show ? "applause" : "win");
  ending.cheered = event.event;
  const ranked = event.standings.map(({ place, person, points }) =>
    ({ place, person, score: plural(points, event.unit), mood: place === 1 ? "happy" : "smug" }));
  const winners = ranked.filter((one) => one.place === 1).map((one) => one.person.name);
  const verdict = !winners.length ? t("NOBODY PLAYED") : mayHaveMore(ranked, event.entrants, 1) ? t("A TIE FOR FIRST!") : victory(winners);
  return room({ backdrop: "rays", layout: "results", title: event.title }, confetti(),
    h(".column.honours", headline(verdict, { role: "alert" }), podium(ranked, event.entrants).steps,
      event.show && mirror.standing && caption(ownResult(mirror.standing, event.unit))),
    h(".column.story", event.prizes?.length && !ending.showingAll ? awards(event.prizes) : standings(event), shareRates(event.share_rates), mirror.lesson?.lines && recap(mirror.lesson),
      h(".row", pictureButton(), event.show && mirror.standing && voteButton(t("PLAY AGAIN"), "play_again")),
      h(".row", event.prizes?.length > 0 && button("blue", () => (ending.showingAll = !ending.showingAll), {}, ending.showingAll ? t("AWARDS") : t("STANDINGS")),
        button("green", stopFollowing, { keys: "Escape" }, t("BACK TO THE LOBBY")))));
}

export function eventScreen() {
  const { event, standing } = mirror;
  if (event.awarding) return room({ backdrop: "rays", layout: "awarding", title: event.title }, award(event.prizes.at(-1)));
  if (event.phase === "over") return event.unrevealed ? reveal(event) : finale(event);
  const takingPart = standing && !role().sitsOut;
  const game = mirror.games.get(event.games[event.stage]);
  const [title, figure, note] = outlook(event, game);
  const lastStage = event.phase === "playing" && event.stage + 1 === event.games.length;
  const promise = lastStage ? t("Stay here for the podium.") : t("Stay here. You will be seated.");
  const back = takingPart ? backButton(t("SIT OUT"), askToSitOut) : backButton(t("LOBBY"), stopFollowing);
  if (event.offer?.shown) return room({ backdrop: "rays", layout: "picking", title: t("WHAT NEXT?"), back }, picking(event.offer, figure, event.pause_reason));
  if (event.how_to && game) {
    return room({ backdrop: "rays", layout: "explaining", title: game.title, back }, howTo(event),
      // Translators: The player has understood the rules.
      h(".row", headline(figure, { role: "timer" }), takingPart && !event.paused ? voteButton(t("GOT IT"), "skip") : caption(note)));
  }
  return room({ backdrop: "rays", layout: "event", title: event.title, back },
    h(".column",
      panel("next", [h("span", { role: "status" }, title), h("span", progressOf(event))],
        h(".row", headline(figure), h("p", note)), game && !event.offer && howToPlay(game)),
      standing?.unnamed ? button("green", askRealName, {}, t("TYPE MY NAME"))
        : caption(takingPart ? promise : t("You are watching."))),
    h(".column.story", event.bounty && h("p.champion", { role: "status" }, sprite("crown"), h("span", event.bounty)),
      standings(event), !standing?.points && regularButton(), shareRates(event.share_rates)));
}
