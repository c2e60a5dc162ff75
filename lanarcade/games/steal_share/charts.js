// The record of a Steal or Share match: the strip, the plot and the rates.

import { palette, sprite } from "/art.js";
import { h } from "/dom.js";
import { colourOf, dots, emblem, nameTag, panel, range } from "/look.js";
import { percent, plural, t, tc } from "/words.js";

const STRIP_ROUNDS = 15;
const PLOT = { width: 160, height: 48 };
const THICKNESS = 2;

export const label = (choice) => (choice === "STEAL" ? tc("card", "STEAL") : tc("card", "SHARE"));

const stole = (view, seat, round) => view.past[seat][round].toUpperCase() === "T";

/** A stand-in's moves are in lower case, and earn the seat nothing. */
export const byStandIn = (view, seat, round) => /[ht]/.test(view.past[seat][round] ?? "");

/** The latest rounds. */
export function strip(scene, told) {
  const { view } = scene;
  const length = Math.min(view.rounds, STRIP_ROUNDS);
  const first = Math.max(Math.min(told + 1, view.rounds) - length, 0);
  const mark = (seat, round) => {
    if (round >= told) return h("i", { class: round === told && "now" });
    const choice = stole(view, seat, round) ? "STEAL" : "SHARE";
    return sprite(`${choice.toLowerCase()}.small`, byStandIn(view, seat, round)
      ? { alt: t("{card}, by a stand-in", { card: label(choice) }), class: "gone" } : { alt: label(choice) });
  };
  return h(".strip", scene.sides.map((seat) => h("div", { role: "group", "aria-label": scene.name(seat) },
    emblem(scene.person(seat)), range(length).map((index) => h("span", mark(seat, first + index))))));
}

/** The coins that a seat had earned at the start and after each round. */
function earnings(view, seat, rounds) {
  const [bothShare, bothSteal, thief, victim] = view.payoffs;
  const pays = [[bothShare, victim], [thief, bothSteal]];
  let total = 0;
  const earned = (round) => (byStandIn(view, seat, round) ? 0 : pays[+stole(view, seat, round)][+stole(view, 1 - seat, round)]);
  return [0, ...range(rounds).map((round) => (total += earned(round)))];
}

export function plot(scene, told) {
  const { width, height } = PLOT;
  const lines = [0, 1].map((seat) => earnings(scene.view, seat, told));
  const [low, high] = [Math.min(...lines.flat()), Math.max(1, ...lines.flat())];
  const words = lines.map((line, seat) => t("{name} earned {coins}", { name: scene.name(seat), coins: line[told] })).join(", ");
  return panel("plot", t("COINS, ROUND BY ROUND"), dots(width, height, { role: "img", "aria-label": words }, (pen) => {
    pen.fillStyle = palette.get("dusk");
    for (const y of [0, height / 2, height - 1]) pen.fillRect(0, y, width, 1);
    const leader = lines[1][told] > lines[0][told] ? 1 : 0;
    for (const x of range(width)) {
      const at = (x * told) / (width - 1);
      const round = Math.floor(at);
      const totals = lines.map((line) => line[round] + ((line[round + 1] ?? line[round]) - line[round]) * (at - round));
      const upper = totals[1 - leader] > totals[leader] ? 1 - leader : leader;
      const ys = totals.map((total) => Math.round((height - 2 * THICKNESS) * (high - total) / (high - low)));
      // Where the lines would overlap, the poorer one runs just under the richer, so that both show.
      ys[1 - upper] = Math.max(ys[1 - upper], ys[upper] + THICKNESS);
      ys.forEach((y, seat) => {
        pen.fillStyle = palette.get(colourOf(scene.person(seat)));
        pen.fillRect(x, y, 1, THICKNESS);
      });
    }
  }));
}

export function rates(scene) {
  const { view, sides } = scene;
  const rounds = range(view.past[0].length);
  const hits = (seat) => rounds.filter((round) => stole(view, seat, round) && !stole(view, 1 - seat, round)).length;
  const rate = (count) => `${count} · ${percent(count / (rounds.length || 1), 1)}`;
  const byCoins = (seat) => [tc("result", "LOSE"), tc("result", "DRAW"), tc("result", "WIN")][Math.sign(view.scores[seat] - view.scores[1 - seat]) + 1];
  const { banked } = scene.match.verdict; // Then coins count across the room, and nobody beats their partner.
  const { forfeits, timeouts = [], lost = [] } = scene.match.outcome;
  const departure = (seat) => (timeouts.includes(seat) ? t("OUT OF TIME") : lost.includes(seat) ? t("LINK LOST") : forfeits.includes(seat) && tc("result", "LEFT"));
  const rows = [
    [t("Result"), (seat) => departure(seat) || (banked ? plural(view.scores[seat], "coin") : forfeits.length ? tc("result", "WIN") : byCoins(seat))],
    [t("Hits (stole)"), (seat) => rate(hits(seat))],
    [t("Misses (robbed)"), (seat) => rate(hits(1 - seat))],
    [t("None (alike)"), () => rate(rounds.length - hits(0) - hits(1))],
  ];
  return h("table.summary",
    h("tr", h("td"), sides.map((seat) => h("th", { scope: "col" }, nameTag(scene.person(seat))))),
    rows.map(([words, figure]) => h("tr", h("th", { scope: "row" }, words), sides.map((seat) => h("td", figure(seat))))));
}
