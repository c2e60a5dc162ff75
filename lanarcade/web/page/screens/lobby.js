// Quick play, the tables, and who is about.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { role } from "../identity.js";
import { button, face, gameArt, name, panel, portrait, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { complain } from "../toasts.js";
import { follow, openDialog, send, sending, sitOut, visit } from "../visit.js";
import { box, closing } from "./dialogs.js";
import { pictureButton } from "./night-picture.js";
import { regularButton } from "./regulars.js";
import { room } from "./room.js";
import { editProfile, inviteButton } from "./title.js";
import { listed } from "../words.js";

const LARGE = ["red", "blue"];
const SMALL = ["teal", "orange", "purple", "green", "blue", "red"];

/** A game that has a party version gets a large cabinet, with that version beside it. The rest stand below. */
function cabinets(pick) {
  const games = [...mirror.games.values()].filter(({ offered = "cabinet" }) => offered === "cabinet" || offered === "alone");
  const versionsOf = (game) => games.filter((one) => one.cabinet === game.name);
  const originals = games.filter((game) => versionsOf(game).length);
  const others = games.filter((game) => !originals.some(({ name }) => name === game.name || name === game.cabinet));
  const cabinet = (size, colour, game, note) => button(`cabinet.${size}`, () => pick(game.name), { label: game.title, "aria-description": note || "" },
    h("span.glass", { class: colour }, gameArt(size.startsWith("small") ? "badge" : "game", game.name)),
    h("span.words", h("b", game.title), note && h("small", { "data-note": note })));
  return h(".cabinets",
    originals.map((game, index) => {
      const colour = LARGE[index % LARGE.length];
      return h(".family", cabinet(`large.${colour}`, colour, game),
        versionsOf(game).map((version) => cabinet("version.dusk", colour, version, "Party version")));
    }),
    others.map((game, index) => cabinet("small.dusk", SMALL[index % SMALL.length], game, game.offered === "alone" ? "Play alone" : game.needs)));
}

export function chooseGame(title, pick, needed) {
  const choose = (game) => closing(() => pick(game))();
  const experiments = () => [...mirror.games.values()].filter((game) => game.offered === "lesson");
  const more = () => openDialog(() => box("EXPERIMENTS", experiments().map((game) =>
    button("plum", () => choose(game.name), {}, gameArt("badge", game.name), game.title))), needed);
  openDialog(() => box(title, cabinets(choose), button("dusk", more, {}, "Experiments…")), needed);
}

function quickPlay(game) {
  const create = closing(() => send({ type: "create", game }));
  const offer = ({ reason }) => openDialog(() => box("NO ROOM", h("p", reason), button("green", create, { autofocus: "" }, "NEW TABLE")));
  send({ type: "quick_play", game }, (refusal) => (refusal.code === "queue_full" ? offer(refusal) : complain(refusal)));
}

/** Quick play passes over a table with options of its own, where a friend may well be waiting. */
function choose(game) {
  const tables = mirror.lobby.tables.filter((table) => table.game === game && table.open);
  if (!tables.length || tables.some((table) => table.standard)) return quickPlay(game);
  const [{ table, names }] = tables;
  const stillOpen = () => mirror.lobby.tables.some((one) => one.table === table && one.game === game && one.open);
  openDialog(() => box(mirror.games.get(game).title, h("p", `A table with options of its own has a free seat: ${listed(names)}.`),
    h(".row", button("green", closing(sending({ type: "join", table })), { autofocus: "" }, "JOIN IT"),
      button("plum", closing(() => quickPlay(game)), {}, "NEW TABLE"))), stillOpen);
}

function listing({ table, game, names, players, seats, running, open, event }) {
  const title = mirror.games.get(game)?.title ?? game;
  const whose = `${title} with ${names.join(", ")}`;
  return h("li", { key: table }, gameArt("badge", game),
    h(".about", h("b", title), h("small", h("span", { class: running ? "busy" : "free" }, `${players}/${seats} ${running ? "Playing" : event ? "Finished" : "Waiting"}`), " ", names.join(", "))),
    button("blue.square", sending({ type: "watch", table }), { label: `Watch ${whose}` }, sprite("eye")),
    open && button("green", sending({ type: "join", table }), { label: `Join ${whose}` }, "JOIN"));
}

function eventButtons() {
  const { event } = mirror;
  const { sitsOut } = role();
  if (event && event.phase !== "over") {
    const join = () => {
      if (sitsOut) sitOut(false);
      follow(true);
    };
    return button("red", join, {}, sprite("flame"), `${sitsOut ? "REJOIN" : "LIVE:"} ${event.title.toUpperCase()}`);
  }
  const reigning = (mirror.remembered.champions ?? []).map((one) => one.name);
  const winners = event?.show && !event.unrevealed ? event.standings.filter(({ place }) => place === 1) : [];
  const champions = winners.filter(({ person }) => person.crown || !reigning.length).map(({ person }) => person.name);
  const podium = champions.length ? `CHAMPION${champions.length > 1 ? "S" : ""}: ${listed(champions, 2)}` : `${event?.lesson ? "RECAP" : "PODIUM"}: ${event?.title.toUpperCase()}`;
  const podiumIsUp = event?.standings.length > 0;
  return [
    podiumIsUp && button("gold", () => follow(true), {}, sprite("crown"), podium),
    pictureButton(),
    !podiumIsUp && reigning.length > 0 && h("p.champion", sprite("crown"), h("span", `Champion${reigning[1] ? "s" : ""}: ${listed(reigning, 2)}`)),
    sitsOut && button("red", () => sitOut(false), {}, sprite("flame"), "TAKE PART IN EVENTS AGAIN"),
  ];
}

export function lobbyScreen() {
  const { tables, people, online } = mirror.lobby;
  const me = people.find((person) => mirror.isMe(person));
  const crowd = me ? [me, ...people.filter((person) => person !== me)] : people;
  const back = button("plum.square", () => editProfile(me ?? visit.profile), { label: "Change your name or avatar" }, face(visit.profile.avatar, "idle", { tint: "red", class: "small" }));
  const create = () => chooseGame("A NEW TABLE FOR…", (game) => send({ type: "create", game }));
  return room({ backdrop: "hall", layout: "lobby", title: mirror.welcome.server, back },
    h(".quick", eventButtons(), regularButton(), h("h2", "QUICK PLAY"), cabinets(choose), inviteButton()),
    panel("tables", [h("span", "TABLES"), button("green", create, {}, "+ NEW TABLE")],
      tables.length ? h("ul", tables.map(listing)) : h("p.empty", "No tables yet. Tap a game, or wait here for the host to start a party.")),
    h("ul.crowd", scrolling(`${online} online`), crowd.map((person) =>
      h("li", { key: person.player }, portrait(person), name(person))), online > crowd.length && h("li.rest", `+${online - crowd.length} more`)));
}
