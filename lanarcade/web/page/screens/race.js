// The strategy race: building a way of playing from five chances, and hearing how it did.

import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { button, caption, panel } from "../look.js";
import { mirror } from "../mirror.js";
import { openDialog, send } from "../visit.js";
import { box } from "./dialogs.js";
import { room } from "./room.js";
import { decimal, ordinal, percent, sentences, t, tc } from "../words.js";

const pasts = () => [t("We both shared"), t("They robbed me"), t("I robbed them"), t("We both stole")];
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
  return h("label.chance", { "--share": chances[place] / 100 }, h("span", words), h("b", percent(chances[place] / 100)),
    h("input", { type: "range", min: 0, max: 100, step: 5, "aria-label": words, oninput, drawn }));
}

function news({ running, own, runners, leaders = [], number, chances, rules }, entered) {
  if (running) return t("They are racing. Watch the big screen!");
  if (!chances) return rules[0];
  const result = own && sentences(
    t("Race {number}: {place} of {runners}, with {coins} coins a round.", { number, place: ordinal(own.place), runners, coins: decimal(own.coins, 2) }),
    own.place === 1 ? t("You won!") : t("The winner had {coins}.", { coins: decimal(leaders[0].coins, 2) }));
  return entered ? result || t("You are in the next race.") : t("Your changes do not count until you enter them.");
}

export function raceScreen() {
  const { race } = mirror;
  const chances = current();
  const entered = `${chances}` === `${race.chances}`;
  const first = (words, colour, chance) =>
    button(chances[0] === chance ? colour : "dusk", () => set(0, chance), { pressed: `${chances[0] === chance}` }, words);
  const explain = () => openDialog(() => box(t("THE RULES"), [t("Your strategy plays Steal or Share against everyone else's. The richest wins."), ...mirror.race.rules].map((line) => h("p", line))));
  return room({ backdrop: "hall", layout: "building", title: t("Strategy race"), tool: button("plum.square", explain, { label: t("How to play") }, "?") },
    caption(news(race, entered)),
    // Translators: A label for the buttons SHARE and STEAL, which choose the first move.
    panel("chances", null, h(".row", h("span", t("First I")), first(tc("card", "SHARE"), "green", 100), first(tc("card", "STEAL"), "red", 0)),
      h("small", t("Then, my chance of sharing after…")), pasts().map((words, at) => slider(words, chances, at + 1))),
    button("green.big", () => send({ type: "enter_race", chances: current() }), { off: entered },
      entered ? tc("a race", "ENTERED") : race.chances ? tc("a race", "ENTER THIS ONE") : tc("a race", "ENTER")));
}
