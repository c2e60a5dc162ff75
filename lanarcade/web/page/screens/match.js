// A match, and then its result.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keepTicking } from "../frames.js";
import { SCENES } from "../games.js";
import { button, caption, headline, howToPlay, listed, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { PlainScene } from "../plain-scene.js";
import { play } from "../sound.js";
import { openDialog, sending, visit } from "../visit.js";
import { box, confirm } from "./dialogs.js";
import { confetti, podium } from "./podium.js";
import { backButton, room } from "./room.js";
import { sendReady } from "./table.js";

const leave = sending({ type: "leave" });

export const sceneOf = (match) => (match.scene ??= new (SCENES[match.info.game] ?? PlainScene)(match));

function honours(scene) {
  const { seat, verdict: { headline: words, text, cheer, banked, finishers } } = scene.match;
  const top = headline(words, { class: !cheer && !banked && "lost", role: "alert" });
  if (!banked) return [top, podium(finishers.map((one) => ({ ...one, person: scene.person(one.seat) })))];
  const coins = cheer && sprite("coin-pile");
  return [top, h(".takings", coins, portrait(scene.person(seat), cheer ? "happy" : "robbed"), coins), caption(text)];
}

function results(scene, title) {
  const { match } = scene;
  const { table, me } = mirror;
  const { cheer: won, banked } = match.verdict;
  if (!scene.cheered) play(won ? "win" : "defeat");
  scene.cheered = true;
  const dismiss = () => (visit.seenMatch = match.info.match);
  const rematch = () => {
    sendReady(true);
    dismiss();
  };
  const eager = table.members.filter((member) => member.ready && !member.bot).map((member) => member.name);
  return room({ backdrop: "rays", layout: "results", title, back: !table.event && backButton("LEAVE", leave) },
    won && !banked && confetti(),
    h(".column.honours", honours(scene)),
    h(".column.story", scene.recap(), !table.event && caption(eager.length ? `✓ ${listed(eager, 2)} ready` : ""),
      h(".row", table.event ? button("green.big", dismiss, { keys: "Escape" }, "STANDINGS")
        : [button("blue", dismiss, {}, "TABLE"), me && button("green.big", rematch, {}, "REMATCH")])));
}

export function matchScreen() {
  const { match } = mirror;
  const scene = sceneOf(match);
  const game = mirror.games.get(match.info.game);
  // A pause keeps a match's last moment on show, though the match itself is over.
  const held = mirror.table.event && mirror.event?.paused && !scene.cheered;
  if (match.outcome && !scene.busy && !held) return results(scene, game.title);
  keepTicking();
  scene.tick();
  const playing = match.seat !== null && !match.outcome;
  const back = backButton("LEAVE", playing ? () => confirm("LEAVE THE MATCH?", "You will forfeit it.", "LEAVE", leave) : leave);
  const tool = button("plum.square", () => openDialog(() => box(game.title, howToPlay(game))), { label: "How to play" }, "?");
  const paused = match.paused || held;
  // With no move to stop, the game is left clear, to be discussed.
  return room({ backdrop: scene.backdrop, layout: `play.${SCENES[game.name] ? game.name : "plain"}`, title: scene.title(), back, tool, paused },
    scene.draw(), paused && playing && scene.awaitsMe() && h(".veil", h(".plate", headline("PAUSED"), h("p", "The host has stopped the clock."))));
}
