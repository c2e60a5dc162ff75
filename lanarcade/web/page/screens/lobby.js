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
import { listed, t, tc, tn } from "../words.js";

const LARGE = ["red", "blue"];
const SMALL = ["teal", "orange", "purple", "green", "blue", "red"];
// A Japanese word is a run of kanji or of katakana with the hiragana that follow it. A browser knows only longer phrases.
const WORD = /(?:\p{sc=Han}+|[\p{sc=Kana}ー]+)\p{sc=Hira}*|[^\p{sc=Han}\p{sc=Kana}]+/gu;

const breakable = (title) => title.match(WORD)?.map((word, index) => [index > 0 && h("wbr"), word]);

/** A game that has a party version gets a large cabinet, with that version beside it. The rest stand below. */
function cabinets(pick) {
  const games = [...mirror.games.values()].filter(({ offered = "cabinet" }) => offered === "cabinet" || offered === "alone");
  const versionsOf = (game) => games.filter((one) => one.cabinet === game.name);
  const originals = games.filter((game) => versionsOf(game).length);
  const others = games.filter((game) => !originals.some(({ name }) => name === game.name || name === game.cabinet));
  const cabinet = (size, colour, game, note) => button(`cabinet.${size}`, () => pick(game.name), { label: game.title, "aria-description": note || "" },
    h("span.glass", { class: colour }, gameArt(size.startsWith("small") ? "badge" : "game", game.name)),
    h("span.words", h("b", breakable(game.title)), note && h("small", { "data-note": note })));
  return h(".cabinets",
    originals.map((game, index) => {
      const colour = LARGE[index % LARGE.length];
      return h(".family", cabinet(`large.${colour}`, colour, game),
        versionsOf(game).map((version) => cabinet("version.dusk", colour, version, t("Party version"))));
    }),
    others.map((game, index) => cabinet("small.dusk", SMALL[index % SMALL.length], game, game.offered === "alone" ? t("Play alone") : game.needs)));
}

export function chooseGame(title, pick, needed) {
  const choose = (game) => closing(() => pick(game))();
  const experiments = () => [...mirror.games.values()].filter((game) => game.offered === "lesson");
  const more = () => openDialog(() => box(t("EXPERIMENTS"), experiments().map((game) =>
    button("plum", () => choose(game.name), {}, gameArt("badge", game.name), game.title))), needed);
  openDialog(() => box(title, cabinets(choose), button("dusk", more, {}, t("Experiments…"))), needed);
}

function quickPlay(game) {
  const create = closing(() => send({ type: "create", game }));
  // Translators: There is no free seat.
  const offer = ({ reason }) => openDialog(() => box(t("NO ROOM"), h("p", reason), button("green", create, { autofocus: "" }, t("NEW TABLE"))));
  send({ type: "quick_play", game }, (refusal) => (refusal.code === "queue_full" ? offer(refusal) : complain(refusal)));
}

/** Quick play passes over a table with options of its own, where a friend may well be waiting. */
function choose(game) {
  const tables = mirror.lobby.tables.filter((table) => table.game === game && table.open);
  if (!tables.length || tables.some((table) => table.standard)) return quickPlay(game);
  const [{ table, names }] = tables;
  const stillOpen = () => mirror.lobby.tables.some((one) => one.table === table && one.game === game && one.open);
  openDialog(() => box(mirror.games.get(game).title, h("p", t("A table with options of its own has a free seat: {names}.", { names: listed(names) })),
    h(".row", button("green", closing(sending({ type: "join", table })), { autofocus: "" }, t("JOIN IT")),
      button("plum", closing(() => quickPlay(game)), {}, t("NEW TABLE")))), stillOpen);
}

function listing({ table, game, names, players, seats, running, open, event }) {
  const title = mirror.games.get(game)?.title ?? game;
  const whose = { game: title, names: names.join(", ") };
  return h("li", { key: table }, gameArt("badge", game),
    h(".about", h("b", title), h("small", h("span", { class: running ? "busy" : "free" }, `${players}/${seats} ${running ? tc("table", "Playing") : event ? tc("table", "Finished") : tc("table", "Waiting")}`), " ", names.join(", "))),
    button("blue.square", sending({ type: "watch", table }), { label: t("Watch {game} with {names}", whose) }, sprite("eye")),
    open && button("green", sending({ type: "join", table }), { label: t("Join {game} with {names}", whose) }, t("JOIN")));
}

const crowned = (names) => tn("CHAMPION: {names}", "CHAMPIONS: {names}", names.length, { names: listed(names, 2) });

function eventButtons() {
  const { event } = mirror;
  const { sitsOut } = role();
  const named = { event: event?.title.toUpperCase() };
  if (event && event.phase !== "over") {
    const join = () => {
      if (sitsOut) sitOut(false);
      follow(true);
    };
    return button("red", join, {}, sprite("flame"), sitsOut ? t("REJOIN {event}", named) : t("LIVE: {event}", named));
  }
  const reigning = (mirror.remembered.champions ?? []).map((one) => one.name);
  const winners = event?.show && !event.unrevealed ? event.standings.filter(({ place }) => place === 1) : [];
  const champions = winners.filter(({ person }) => person.crown || !reigning.length).map(({ person }) => person.name);
  const podium = champions.length ? crowned(champions)
    : event?.lesson ? t("RECAP: {event}", named) : t("PODIUM: {event}", named);
  const podiumIsUp = event?.standings.length > 0;
  return [
    podiumIsUp && button("gold", () => follow(true), {}, sprite("crown"), podium),
    pictureButton(),
    !podiumIsUp && reigning.length > 0 && h("p.champion", sprite("crown"), h("span", crowned(reigning))),
    sitsOut && button("red", () => sitOut(false), {}, sprite("flame"), t("TAKE PART IN EVENTS AGAIN")),
  ];
}

export function lobbyScreen() {
  const { tables, people, online } = mirror.lobby;
  const me = people.find((person) => mirror.isMe(person));
  const crowd = me ? [me, ...people.filter((person) => person !== me)] : people;
  const back = button("plum.square", () => editProfile(me ?? visit.profile), { label: t("Change your name or avatar") }, face(visit.profile.avatar, "idle", { tint: "red", class: "small" }));
  const create = () => chooseGame(t("A NEW TABLE FOR…"), (game) => send({ type: "create", game }));
  return room({ backdrop: "hall", layout: "lobby", title: mirror.welcome.server, back },
    h(".quick", eventButtons(), regularButton(), h("h2", t("QUICK PLAY")), cabinets(choose), inviteButton()),
    panel("tables", [h("span", t("TABLES")), button("green", create, {}, `+ ${t("NEW TABLE")}`)],
      tables.length ? h("ul", tables.map(listing)) : h("p.empty", t("No tables yet. Tap a game, or wait here for the host to start a party."))),
    h("ul.crowd", scrolling(t("{count} online", { count: online })), crowd.map((person) =>
      h("li", { key: person.player }, portrait(person), name(person))), online > crowd.length && h("li.rest", tn("+{count} more", "+{count} more", online - crowd.length))));
}
