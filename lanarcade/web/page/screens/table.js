// A table between matches: its seats, its options and the READY button.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { button, caption, colourOf, howToPlay, nameTag, panel, plural, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { openDialog, send, sending, visit } from "../visit.js";
import { box, chooseBot } from "./dialogs.js";
import { chooseGame } from "./lobby.js";
import { backButton, room } from "./room.js";

const pickFor = (game) => (game.picks.includes(visit.pick) ? visit.pick : game.picks[0]);

export function sendReady(ready) {
  send({ type: "ready", ready, pick: pickFor(mirror.games.get(mirror.table.game)) });
}

function seat(person) {
  const remove = sending({ type: "remove_bot", player: person.player });
  return h("li.seat", { key: person.player, class: colourOf(person) },
    portrait(person, person.ready ? "happy" : "idle"), nameTag(person),
    h("small", { class: person.ready && "free" }, person.ready ? "✓ Ready" : "Not ready"),
    person.player === mirror.table.owner && sprite("crown", { class: "corner", alt: "owner" }),
    person.bot && mirror.ownsTable && button("red.square.corner", remove, { label: `Remove ${person.name}` }, "×"));
}

function freeSeat(game) {
  const add = () => chooseBot("ADD A BOT", game.bots, (bot) => send({ type: "add_bot", bot }));
  const free = plural(mirror.table.seats - mirror.table.members.length, "free seat");
  return h("li.seat.vacant", { key: "vacant" },
    mirror.ownsTable ? button("dusk", add, {}, sprite("robot"), "ADD BOT", h("small", free)) : [sprite("person"), h("small", free)]);
}

function dial({ key, label, stops, unit = "" }) {
  const value = mirror.table.options[key];
  const at = stops.findIndex(([stop]) => stop === value);
  // A value that another client typed may lie between two stops.
  const above = at < 0 ? stops.filter(([stop]) => stop < value).length : at + 1;
  const turn = (index, words, arrow) => mirror.ownsTable && button("plum.square",
    sending({ type: "configure", options: { [key]: stops.at(index % stops.length)[0] } }), { label: `${label}: ${words}` }, arrow);
  return h("li.dial", { key }, h("span", label), turn(at < 0 ? above - 1 : at - 1, "previous", "◀"),
    h("output", at < 0 ? `${value}${unit}` : stops[at][1]), turn(above, "next", "▶"));
}

function options() {
  const change = () => chooseGame("PLAY ANOTHER GAME", (game) => send({ type: "configure", game }));
  return box(mirror.ownsTable ? "OPTIONS" : "THE OWNER'S OPTIONS",
    h("ul.dials", mirror.games.get(mirror.table.game).dials.map(dial)),
    mirror.ownsTable && button("blue", change, {}, "PLAY ANOTHER GAME"));
}

function controls(game) {
  const { table, me } = mirror;
  if (!me) {
    return button("green.big", sending({ type: "join", table: table.table }), { off: table.members.length >= table.seats }, "SIT DOWN");
  }
  const picks = !table.options[game.pick_unit] && game.picks.map((pick) => {
    const pressed = pick === pickFor(game);
    return button(pressed ? "gold" : "dusk", () => (visit.pick = pick), { pressed, off: me.ready }, `${pick} ${game.pick_unit.toUpperCase()}`);
  });
  return [
    h(".row", picks, table.can_start && button("orange", sending({ type: "start" }), {}, "START NOW")),
    button(me.ready ? "plum.big" : "green.big", () => sendReady(!me.ready), {}, me.ready ? "WAIT FOR ME" : "READY"),
  ];
}

export function tableScreen() {
  const { table } = mirror;
  const game = mirror.games.get(table.game);
  const vacant = table.members.length < table.seats;
  const size = table.members.length + vacant;
  return room({ backdrop: "hall", layout: "table", title: game.title, back: backButton("LEAVE", sending({ type: "leave" })) },
    h(".company", h("ul.seats", { class: size > 4 ? "many" : size > 2 && "some" }, table.members.map(seat), vacant && freeSeat(game)), caption(table.status ?? "A match is under way.")),
    h(".column", panel("card", [h("span", "HOW TO PLAY"), button("blue", () => openDialog(options), {}, sprite("gear"), "OPTIONS")], howToPlay(game)),
      controls(game)));
}
