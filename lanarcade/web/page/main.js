// Starts the page, and decides which screen is up.

import { loadArt, picture, sprite } from "./art.js";
import { h, patch } from "./dom.js";
import { drawWith, redraw } from "./frames.js";
import { SCENES } from "./games.js";
import { mirror } from "./mirror.js";
import { askNameOnce, eventScreen } from "./screens/event.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchScreen, sceneOf } from "./screens/match.js";
import { tableScreen } from "./screens/table.js";
import { titleScreen } from "./screens/title.js";
import { wakeSound } from "./sound.js";
import { thisTab } from "./storage.js";
import { closeDialog, enter, visit } from "./visit.js";

const root = document.getElementById("arcade");
let shown = null;
let opener = null; // What had the focus before a dialog took it.

function route() {
  const { match, table, event } = mirror;
  if (!visit.inside) return ["title", titleScreen];
  if (match && table.game !== match.info.game) visit.seenMatch = match.info.match; // REMATCH would mean another game.
  if (match && match.info.match !== visit.seenMatch) {
    return [`match ${match.info.match}`, matchScreen];
  }
  if (event && visit.following.get(event.event)) return ["event", eventScreen];
  return table ? [`table ${table.table}`, tableScreen] : ["lobby", lobbyScreen];
}

function toasts() {
  const lines = visit.toasts.map(({ key, text, colour, icon }) =>
    h("p.toast", { key, class: colour }, icon && sprite(icon), h("span", text)));
  return h(".toasts", { "aria-live": "polite" }, lines);
}

function draw() {
  // After rejoining, the kept seat and its view are on their way. Any other screen would only flash by.
  const resumed = visit.inside && !mirror.match && mirror.table?.match;
  if (visit.catchingUp || (resumed?.running && shown === `match ${resumed.match}`)) return;
  const [where, screen] = route();
  if (where !== shown) closeDialog();
  shown = where;
  if (visit.inside) askNameOnce();
  const page = screen();
  if (!root.querySelector("dialog")) opener = document.activeElement;
  const modal = { key: visit.dialogCount, onclose: closeDialog, "aria-labelledby": "dialog-title", drawn: (box) => box.open || box.showModal() };
  // Behind a dialog, a toast could be neither seen nor heard.
  patch(root, [h(".screen", { key: where }, page), visit.dialog ? h("dialog", modal, visit.dialog(), toasts()) : toasts()]);
  if ((visit.dialog || shortcut("escape")) && !history.state) history.pushState("inside", ""); // Something for Back to undo.
  if (document.activeElement !== document.body) return;
  (root.contains(opener) ? opener : root.querySelector("main")).focus({ preventScroll: true });
}

function shortcut(key) {
  return [...root.querySelectorAll("[aria-keyshortcuts]")].find((button) =>
    button.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(key));
}

function pressShortcut(event) {
  if (visit.dialog || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLInputElement) return;
  const target = shortcut(event.key === "+" ? "plus" : event.key.toLowerCase());
  if (!target) return;
  event.preventDefault();
  target.click();
}

/** A phone's Back does what Esc does. A stroke from the edge of the board can be taken for it. */
function goBack() {
  if (history.state) return;
  if (visit.dialog) closeDialog();
  else if (shortcut("escape")) shortcut("escape").click();
  else history.back();
}

function wake() {
  if (!document.hidden) visit.link?.wake();
}

async function start() {
  await loadArt();
  document.querySelector("link[rel=icon]").href = picture("icon").url;
  visit.scenes = Object.keys(SCENES);
  visit.onUpdate = (update) => sceneOf(mirror.match).happen(update);
  addEventListener("keydown", pressShortcut);
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wakeSound, true);
  addEventListener("resize", redraw);
  document.fonts.addEventListener("loadingdone", redraw);
  addEventListener("popstate", goBack);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  if (thisTab.get("inside")) enter();
  drawWith(draw);
}

start();
