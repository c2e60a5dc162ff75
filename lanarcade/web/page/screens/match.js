// A match, and then its result.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keepTicking } from "../frames.js";
import { SCENES } from "../games/registry.js";
import { button, caption, headline, howToPlay, listed, portrait } from "../look.js";
import { mirror } from "../mirror.js";
import { play } from "../sound.js";
import { openDialog, sending, visit } from "../visit.js";
import { box, confirm } from "./dialogs.js";
import { confetti, podium, victory } from "./podium.js";
import { backButton, room } from "./room.js";
import { sendReady } from "./table.js";

const leave = sending({ type: "leave" });

export function sceneOf(match) {
  const Scene = SCENES[match.info.game];
  return Scene && (match.scene ??= new Scene(match));
}

/** By seat, from 1. Whatever the score, those who left come last. */
function places({ scores, winners, forfeits }) {
  const stayed = (seat) => !forfeits.includes(seat);
  const ahead = (one, other) => stayed(one) &&
    (!stayed(other) || (winners.includes(one) - winners.includes(other) || scores[one] - scores[other]) > 0);
  return scores.map((_, seat) => 1 + scores.filter((_, other) => ahead(other, seat)).length);
}

const honoured = (outcome) => places(outcome)
  .flatMap((place, seat) => (outcome.winners.length && place === 1 && !outcome.forfeits.includes(seat) ? [seat] : []));

function verdict({ outcome, seat, info: { roster } }) {
  const winners = honoured(outcome);
  if (!winners.length) return "NOBODY WINS";
  if (winners.length === roster.length) return "IT'S A DRAW!";
  if (winners.length > 1 && winners.includes(seat)) return "YOU SHARE THE WIN!";
  if (winners.includes(seat)) return `${winners}` === `${outcome.winners}` ? "YOU WIN!" : "YOU WIN BY FORFEIT";
  if (seat !== null && roster.length === 2) return "YOU LOSE";
  return victory(winners.map((winner) => roster[winner].name));
}

function finishers(scene) {
  const { scores, forfeits } = scene.match.outcome;
  const winners = honoured(scene.match.outcome);
  return places(scene.match.outcome).map((place, seat) => {
    const mood = winners.includes(seat) ? "happy" : place < scores.length ? "idle" : "robbed";
    return { place, mood, person: scene.person(seat), score: scene.scoreText(seat) + (forfeits.includes(seat) ? " (left)" : "") };
  }).sort((one, other) => one.place - other.place);
}

/** Where scores are banked, as in a class event, a match has no winner or loser to make a show of. */
function takings(scene, seat, paid) {
  const lost = scene.match.outcome.forfeits.includes(seat);
  return [headline(lost ? "FORFEITED" : `+${scene.scoreText(seat).toUpperCase()}`, { role: "alert" }),
    h(".takings", paid && sprite("coin-pile"), portrait(scene.person(seat), paid ? "happy" : "robbed"), paid && sprite("coin-pile")),
    caption(lost ? "This match pays you nothing." : `${paid ? "Added to your total" : "Nothing this time"}. The richest in the room wins.`)];
}

function results(scene, title) {
  const { match } = scene;
  const { table, me } = mirror;
  const banked = table.event && mirror.event?.banked && match.seat !== null;
  const won = banked ? match.outcome.scores[match.seat] > 0 && !match.outcome.forfeits.includes(match.seat)
    : match.seat === null || honoured(match.outcome).includes(match.seat);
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
    h(".column.honours", banked ? takings(scene, match.seat, won)
      : [headline(verdict(match), { class: !won && "lost", role: "alert" }), podium(finishers(scene))]),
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
  return room({ backdrop: scene.backdrop, layout: `play.${game.name}`, title: scene.title(), back, tool, paused },
    scene.draw(), paused && playing && scene.awaitsMe() && h(".veil", h(".plate", headline("PAUSED"), h("p", "The host has stopped the clock."))));
}
