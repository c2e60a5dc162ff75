// The strategy race: building a way of playing from five chances, and hearing how it did.

import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { button, caption, panel } from "../look.js";
import { mirror } from "../mirror.js";
import { openDialog, send } from "../visit.js";
import { box } from "./dialogs.js";
import { room } from "./room.js";
import { ordinal } from "../words.js";

const AFTER = ["We both shared", "They robbed me", "I robbed them", "We both stole"];
let draft = null; // Until something is changed, it is what was last entered.

/** As they are now, which may be later than the last frame: two thumbs can move two sliders. */
const current = () => draft ?? mirror.race.chances ?? [100, 50, 50, 50, 50];

function set(place, value) {
  draft = current().map((chance, at) => (at === place ? value : chance));
  redraw();
}

function slider(words, chances, place) {
  const oninput = ({ target }) => set(place, Number(target.value));
  const drawn = (input) => (input.value = chances[place]);
  return h("label.chance", { "--share": chances[place] / 100 }, h("span", words), h("b", `${chances[place]}%`),
    h("input", { type: "range", min: 0, max: 100, step: 5, "aria-label": words, oninput, drawn }));
}

function news({ running, own, runners, leaders = [], number, chances, rules }, entered) {
  if (running) return "They are racing. Watch the big screen!";
  if (!chances) return rules[0];
  const coins = own && `with ${own.coins.toFixed(2)} coins a round`;
  const result = own && `Race ${number}: ${ordinal(own.place)} of ${runners}, ${coins}. ${own.place === 1 ? "You won!" : `The winner had ${leaders[0].coins.toFixed(2)}.`}`;
  return entered ? result || "You are in the next race." : "Your changes do not count until you enter them.";
}

export function raceScreen() {
  const { race } = mirror;
  const chances = current();
  const entered = `${chances}` === `${race.chances}`;
  const first = (words, colour, chance) =>
    button(chances[0] === chance ? colour : "dusk", () => set(0, chance), { pressed: `${chances[0] === chance}` }, words);
  const explain = () => openDialog(() => box("THE RULES", ["Your strategy plays Steal or Share against everyone else's. The richest wins.", ...race.rules].map((line) => h("p", line))));
  return room({ backdrop: "hall", layout: "building", title: "Strategy race", tool: button("plum.square", explain, { label: "How to play" }, "?") },
    caption(news(race, entered)),
    panel("chances", null, h(".row", h("span", "First I"), first("SHARE", "green", 100), first("STEAL", "red", 0)),
      h("small", "Then, my chance of sharing after…"), AFTER.map((words, at) => slider(words, chances, at + 1))),
    button("green.big", () => send({ type: "enter_race", chances: current() }), { off: entered }, entered ? "ENTERED" : race.chances ? "ENTER THIS ONE" : "ENTER"));
}
