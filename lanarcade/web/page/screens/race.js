// The strategy race: building a way of playing from five chances, and hearing how it did.

import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { button, caption, ordinal, panel } from "../look.js";
import { mirror } from "../mirror.js";
import { send } from "../visit.js";
import { room } from "./room.js";

const AFTER = ["We both shared", "They robbed me", "I robbed them", "We both stole"];
let draft = null; // Until something is changed, it is what was last entered.

function slider(words, chances, place) {
  const oninput = ({ target }) => {
    draft = chances.map((chance, at) => (at === place ? Number(target.value) : chance));
    redraw();
  };
  const drawn = (input) => (input.value = chances[place]);
  return h("label.chance", { "--share": chances[place] / 100 }, h("span", words), h("b", `${chances[place]}%`),
    h("input", { type: "range", min: 0, max: 100, step: 5, "aria-label": words, oninput, drawn }));
}

function news({ running, own, runners, leaders = [], number }, entered) {
  if (running) return "They are racing. Watch the big screen!";
  if (own) return `Race ${number}: ${ordinal(own.place)} of ${runners}, with ${own.coins} coins a round. The winner had ${leaders[0].coins}.`;
  return entered ? "You are in the next race." : "Build a strategy. It will meet everyone else's.";
}

export function raceScreen() {
  const { race } = mirror;
  const chances = draft ?? race.chances ?? [100, 50, 50, 50, 50];
  const entered = `${chances}` === `${race.chances}`;
  const first = (words, colour, chance) =>
    button(chances[0] === chance ? colour : "dusk", () => (draft = [chance, ...chances.slice(1)]), { pressed: `${chances[0] === chance}` }, words);
  return room({ backdrop: "hall", layout: "building", title: "Strategy race" },
    caption(news(race, race.chances)),
    panel("chances", null, h(".row", h("span", "First I"), first("SHARE", "green", 100), first("STEAL", "red", 0)),
      h("small", "Then, my chance of sharing after…"), AFTER.map((words, at) => slider(words, chances, at + 1))),
    button("green.big", () => send({ type: "enter_race", chances }), { off: entered }, entered ? "ENTERED" : race.chances ? "ENTER THIS ONE" : "ENTER"));
}
