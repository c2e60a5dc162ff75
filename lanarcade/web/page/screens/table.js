// A table between matches: its seats, its options and the READY button.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keepRole, role } from "../identity.js";
import { button, caption, colourOf, howToPlay, nameTag, panel, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { closeDialog, dismissResult, openDialog, send, sending, visit } from "../visit.js";
import { box, chooseBot, closing } from "./dialogs.js";
import { chooseGame } from "./lobby.js";
import { backButton, room } from "./room.js";
import { listed, t, tn } from "../words.js";

const pickFor = (game) => [role().pick, mirror.table.pick, ...game.picks].find((pick) => game.picks.includes(pick));
const freeSeats = ({ seats, members, unlisted = 0 }) => seats - members.length - unlisted;
const valueOf = ({ key, stops, unit = "" }, { options }) => stops.find(([stop]) => stop === options[key])?.[1] ?? `${options[key]}${unit}`;

export const sitDown = () => send({ type: "join", table: mirror.table.table });

export function leave() {
  dismissResult();
  if (mirror.table) send({ type: "leave" });
}

/** What the owner has changed since the player came, or was last ready, as a label and a value each. */
export function changes() {
  const { table } = mirror;
  const game = mirror.games.get(table.game);
  const sameGame = table.game === visit.agreed.game;
  const before = sameGame ? visit.agreed.options : game.defaults;
  const dials = game.dials.filter(({ key }) => table.options[key] !== before[key]).map((one) => [one.label, valueOf(one, table)]);
  return sameGame ? dials : [[t("Game"), game.title], ...dials];
}

export function tableMoment() {
  const { table, me } = mirror;
  return [me?.ready, table.can_start, table.game, changes(), table.members.filter((one) => one.bot).length].join();
}

export function sendReady(ready) {
  send({ type: "ready", ready, pick: pickFor(mirror.games.get(mirror.table.game)) });
}

function seat(person) {
  const remove = sending({ type: "remove_bot", player: person.player });
  return h("li.seat", { key: person.player, class: colourOf(person) },
    portrait(person, person.ready ? "happy" : "idle"), nameTag(person),
    h("small", { class: person.ready && "free" }, person.ready ? `✓ ${t("Ready")}` : t("Not ready")),
    // Translators: The player who owns the table, and sets its options.
    person.player === mirror.table.owner && sprite("crown", { class: "corner", alt: t("owner") }),
    person.bot && mirror.ownsTable && button("red.square.corner", remove, { label: t("Remove {name}", { name: person.name }) }, "×"));
}

function freeSeat(game) {
  const add = () => chooseBot(t("ADD A BOT"), game.bots, (bot) => send({ type: "add_bot", bot }), () => mirror.ownsTable && freeSeats(mirror.table) > 0);
  const free = tn("{count} free seat", "{count} free seats", freeSeats(mirror.table));
  return h("li.seat.vacant", { key: "vacant" },
    mirror.ownsTable && game.bots.length > 0 ? button("dusk", add, {}, sprite("robot"), t("ADD BOT"), h("small", free)) : [sprite("person"), h("small", free)]);
}

/** It goes on from the last value asked for, so that on a slow link each tap is a step. */
function turnDial({ key, stops }, by) {
  const asked = visit.link.awaited.filter(({ type }) => type === "configure").map(({ options }) => options);
  const value = Object.assign({}, mirror.table.options, ...asked)[key];
  const at = stops.findIndex(([stop]) => stop === value);
  // A value that another client typed may lie between two stops.
  const index = at < 0 ? stops.filter(([stop]) => stop < value).length + Math.min(by, 0) : at + by;
  send({ type: "configure", options: { [key]: stops.at(index % stops.length)[0] } });
}

function dial(spec) {
  const turn = (by, label, arrow) => mirror.ownsTable &&
    button("plum.square", () => turnDial(spec, by), { label, "data-repeats": "" }, arrow);
  return h("li.dial", { key: spec.key }, h("span", spec.label), turn(-1, t("{option}: previous", { option: spec.label }), "◀"),
    h("output", valueOf(spec, mirror.table)), turn(1, t("{option}: next", { option: spec.label }), "▶"));
}

function options() {
  const change = () => chooseGame(t("PLAY ANOTHER GAME"), (game) => send({ type: "configure", game }), () => mirror.ownsTable);
  return box(mirror.ownsTable ? t("OPTIONS") : t("THE OWNER'S OPTIONS"),
    h("ul.dials", mirror.games.get(mirror.table.game).dials.map(dial)),
    mirror.ownsTable && button("blue", change, {}, t("PLAY ANOTHER GAME")));
}

const leftOut = () => mirror.table.members.filter((one) => (!one.ready || one.away) && !mirror.isMe(one)).map((one) => one.name);

function startNow() {
  const start = sending({ type: "start" });
  const mayLeaveOut = () => mirror.table.can_start && (leftOut().length > 0 || mirror.table.unlisted > 0);
  if (!mayLeaveOut()) return start();
  // Translators: It ends a list of names, in "This leaves out {names}."
  const who = () => listed([...leftOut(), ...(mirror.table.unlisted ? [t("anyone else who is not ready")] : [])], 6);
  openDialog(() => box(t("START WITHOUT THEM?"), h("p", t("This leaves out {names}. They will only watch.", { names: who() })),
    // Translators: Waits for the others, and does not start yet.
    h(".row", button("plum", closeDialog, { autofocus: "" }, t("WAIT")), button("orange", closing(start), {}, t("START ANYWAY")))), mayLeaveOut);
}

function controls(game) {
  const { table, me } = mirror;
  if (!me) return button("green.big", sitDown, { off: !table.open }, t("SIT DOWN"));
  const picks = table.options[game.pick_unit] ? [] : game.picks;
  const words = (pick) => (game.pick_unit === "rounds" ? tn("{count} round", "{count} rounds", pick) : `${pick} ${game.pick_unit}`).toUpperCase();
  const start = table.can_start && button("orange", startNow, {}, t("START NOW"));
  // What undoes READY is never where READY was, or a double tap would press both.
  if (me.ready) {
    return [
      h(".row", button("plum", () => sendReady(false), {}, t("WAIT FOR ME")), start),
      // Translators: The blank is such as "15 ROUNDS".
      h("p.is-ready", { role: "status" }, picks.includes(table.pick) ? t("✓ READY FOR {rounds}", { rounds: words(table.pick) }) : t("✓ YOU ARE READY")),
    ];
  }
  const pickButtons = picks.map((pick) => {
    const pressed = pick === pickFor(game);
    return button(pressed ? "gold" : "dusk", () => keepRole({ pick }), { key: pick, pressed }, words(pick));
  });
  return [h(".row", pickButtons, start), button("green.big", () => sendReady(true), {}, t("READY"))];
}

function card(game) {
  const changed = changes();
  const title = [h("span", changed.length ? t("JUST CHANGED") : t("HOW TO PLAY")), button("blue", () => openDialog(options), {}, sprite("gear"), t("OPTIONS"))];
  const lines = changed.map(([label, value]) => h("li.dial", h("span", label), h("output", value)));
  const newGame = mirror.table.game !== visit.agreed.game;
  return panel(changed.length ? "card.changed" : "card", title, changed.length > 0 && h("ul", lines), (newGame || !changed.length) && howToPlay(game));
}

export function tableScreen() {
  const { table } = mirror;
  const game = mirror.games.get(table.game);
  const vacant = freeSeats(table) > 0;
  const size = table.members.length + vacant;
  const rest = table.unlisted > 0 && h("li.seat.vacant", { key: "rest" }, sprite("person"), h("small", tn("and {count} more", "and {count} more", table.unlisted)));
  return room({ backdrop: "hall", layout: "table", title: game.title, back: backButton(t("LEAVE"), leave) },
    h(".company", h("ul.seats", { class: size > 4 ? "many" : size > 2 && "some" }, table.members.map(seat), rest, vacant && freeSeat(game)),
      caption(table.status ?? t("A match is under way."))),
    h(".column", card(game), controls(game)));
}
