// An event's standings, and at its end the podium. The host's projector shows them too.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { headline, nameTag, panel, portrait, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { ordinal, plural, t, tn, units } from "../words.js";
import { mayHaveMore, podium, victory } from "./podium.js";

const UNREVEALED = { player: "", name: "???", avatar: "masked", masked: true };

/** Of a large room, the page is sent the leaders and the player's neighbours. */
export function standings({ standings, unit, entrants = standings.length }) {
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

/** The top places come from the bottom up, on every screen at once. A masked step does not tell how many share it. */
export function revealing(event) {
  const { standings, unit, entrants, unrevealed } = event;
  const ranked = standings.filter(({ place }, index) => place > unrevealed || place === index + 1).map(({ place, person, points }) =>
    (place > unrevealed ? { place, person, score: plural(points, unit), mood: "smug" } : { place, person: UNREVEALED, score: "?", mood: "idle" }));
  const words = unrevealed === 1 ? t("AND THE WINNER IS…") : t("IN {place} PLACE…", { place: ordinal(unrevealed).toUpperCase() });
  return { heading: headline(words, { role: "status" }), ...podium(ranked, ranked.length + entrants - standings.length) };
}

export function revealed(event) {
  const { standings, unit, entrants } = event;
  const ranked = standings.map(({ place, person, points }) =>
    ({ place, person, score: plural(points, unit), mood: place === 1 ? "happy" : "smug" }));
  const winners = ranked.filter((one) => one.place === 1).map((one) => one.person.name);
  const verdict = !winners.length ? t("NOBODY PLAYED") : mayHaveMore(ranked, entrants, 1) ? t("A TIE FOR FIRST!") : victory(winners);
  return { heading: headline(verdict, { role: "alert" }), ...podium(ranked, entrants) };
}
