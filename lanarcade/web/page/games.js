// @ts-check
// The games' own scenes, which come after the first screen.

import { h } from "./dom.js";
import { redraw } from "./frames.js";
import { load, use } from "./loader.js";
import { caption } from "./look.js";
import { SCENE_PATHS } from "./made.js";
import { mirror } from "./mirror.js";
import { Scene } from "./scene.js";
import { t } from "./words.js";

export const GAMES_WITH_SCENES = Object.keys(SCENE_PATHS);
let loaded = false;
/** @type {Promise<void> | undefined} */
let loading;

/** It stands in for a scene that is still on its way. */
class ComingScene extends Scene {
  backdrop = "quiz";

  title() {
    return mirror.games.get(this.match.info.game).title;
  }

  react() {}

  draw() {
    return h(".stage", caption(t("Loading the game…")));
  }

  recap() {
    return null;
  }
}

export function loadScenes() {
  return (loading ??= load("games").then(() => {
    loaded = true;
    redraw();
  }));
}

/**
 * @param {string} game
 * @returns {typeof Scene | undefined}
 */
export function sceneFor(game) {
  if (!GAMES_WITH_SCENES.includes(game)) return undefined;
  return loaded ? use(SCENE_PATHS[game]).default : ComingScene;
}
