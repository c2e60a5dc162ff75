// A match as it is played.

import { h } from "../dom.js";
import { keepTicking } from "../frames.js";
import { sceneFor } from "../games.js";
import { button, headline, howToPlay } from "../look.js";
import { mirror } from "../mirror.js";
import { PlainScene } from "../plain-scene.js";
import { openDialog, visit } from "../visit.js";
import { box, confirm } from "./dialogs.js";
import { resultScreen } from "./result.js";
import { backButton, room } from "./room.js";
import { leave, sitDown } from "./table.js";
import { t } from "../words.js";

const ownScene = (match) => !match.board?.only && sceneFor(match.info.game);

export function sceneOf(match) {
  const Kind = ownScene(match) || PlainScene;
  if (!(match.scene instanceof Kind)) match.scene = new Kind(match);
  return match.scene;
}

/** A pause keeps a match's last moment on show, though the match itself is over. */
const isHeld = (match) => match === mirror.match && mirror.table.event && mirror.event?.paused && !sceneOf(match).cheered;
/** Nobody leaves a class quiz, and its own results take the place of the match's. */
const inQuiz = () => mirror.lessonAtTable?.game === "trivia";
/** The party's podium, which is on its way, takes the place of this match's result. */
const isFinale = (match) => inQuiz() || (mirror.table?.event && mirror.event?.show && mirror.games.get(match.info.game).finale);
const showsResult = (match) => match.outcome && !sceneOf(match).busy && !isHeld(match) && !isFinale(match);

export const matchMoment = (match) => (showsResult(match) ? `result ${mirror.table?.table}` : `round ${match.round}`);

function askToLeave() {
  // Translators: "It" is the match that the player is about to leave.
  const cost = mirror.table.event ? t("You will miss the rest of it.") : t("You will forfeit it.");
  confirm(t("LEAVE THE MATCH?"), cost, t("LEAVE"), leave, () => mirror.match && !mirror.match.outcome);
}

const instructions = () => mirror.table?.event && mirror.lesson?.game !== "trivia" && mirror.lesson?.lines;

/** The words follow a change of language. A lesson's never give way to the game's, which it may be keeping back. */
function explain(name) {
  const lines = instructions();
  openDialog(() => {
    const game = mirror.games.get(name);
    return lines ? box(t("INSTRUCTIONS"), (instructions() || lines).map((line) => h("p", line))) : box(game.title, howToPlay(game));
  });
}

function tool({ name }) {
  if (mirror.table?.open && !mirror.me) return button("green", sitDown, { label: t("Join in: take the free seat") }, t("JOIN"));
  return button("plum.square", () => explain(name), { label: t("How to play") }, "?");
}

export function matchScreen(match) {
  const scene = sceneOf(match);
  const game = mirror.games.get(match.info.game);
  if (showsResult(match)) return resultScreen(scene, match.board?.only ?? game.title);
  keepTicking();
  scene.tick();
  const playing = match.seat !== null && !match.outcome;
  const back = !inQuiz() && backButton(t("LEAVE"), playing ? askToLeave : leave);
  const paused = match.paused || (match.outcome && isHeld(match));
  const why = mirror.event?.pause_reason ?? t("The host has stopped the clock.");
  // With no move to stop, the game is left clear, to be discussed.
  return room({ backdrop: scene.backdrop, layout: `play.${ownScene(match) ? game.name : "plain"}`, title: scene.title(), back, tool: tool(game), paused },
    scene.draw(), paused && playing && scene.awaitsMe() && h(".veil", h(".plate", headline(t("PAUSED")), h("p", why))),
    // Translators: The link is the connection to the server.
    visit.link.moveIsWaiting && h("p.unsent", { role: "status" }, t("Your move is waiting for the link…")));
}
