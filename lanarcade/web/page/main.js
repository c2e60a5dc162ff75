// Starts the page, and decides which screen is up.

import { picture } from "./art.js";
import { onBack } from "./back.js";
import { h, patch } from "./dom.js";
import { fitLabels } from "./fit.js";
import { drawWith, redraw } from "./frames.js";
import { GAMES_WITH_SCENES, loadScenes } from "./games.js";
import { guardIfNew } from "./guard.js";
import { mirror } from "./mirror.js";
import { eventScreen } from "./screens/event.js";
import { lessonScreen } from "./screens/lesson.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchMoment, matchScreen, sceneOf } from "./screens/match.js";
import { raceScreen } from "./screens/race.js";
import { askWhoThisIs } from "./screens/real-name.js";
import { tableMoment, tableScreen } from "./screens/table.js";
import { titleScreen } from "./screens/title.js";
import { measureScrolling, scrollHints } from "./scroll-hints.js";
import { adviseOnSleep } from "./screen-lock.js";
import { wakeSound } from "./sound.js";
import { toastLayer } from "./toasts.js";
import { closeDialog, comeBack, dismissResult, followLanguage, isFollowing, visit } from "./visit.js";
import { onNewLanguage } from "./words.js";

const root = document.getElementById("arcade");
let shown = null;
let opener = null; // What had the focus before a dialog took it.

/** Where the player is, the screen for that, and the moment there. A new moment has other buttons under the finger. */
function route() {
  const { table, event } = mirror;
  if (!visit.inside) return ["title", titleScreen, visit.closed?.code];
  if ((event?.show || event?.lesson) && isFollowing() && !mirror.match) dismissResult(); // Every screen moves on together.
  const match = mirror.match && !mirror.match.outcome ? mirror.match : visit.result;
  if (match) return [`match ${match.info.match}`, () => matchScreen(match), matchMoment(match)];
  if (mirror.race.open && !table && (event?.phase ?? "over") === "over") return ["race", raceScreen, null];
  if (isFollowing() && mirror.lesson && mirror.lesson.step !== "podium") return ["lesson", lessonScreen, `${mirror.lesson.step} ${mirror.lesson.part}`];
  if (isFollowing()) return ["event", eventScreen, `${event.phase} ${event.how_to} ${event.unrevealed > 0} ${event.offer?.shown}`];
  return table ? [`table ${table.table}`, tableScreen, tableMoment()] : ["lobby", lobbyScreen, event?.event];
}

function draw() {
  // After rejoining, the kept seat and its view are on their way. Any other screen would only flash by.
  const resumed = visit.inside && !mirror.match && mirror.table?.match;
  if (visit.catchingUp || (resumed?.running && shown === `match ${resumed.match}`)) return;
  const [where, screen, moment] = route();
  if ((where !== shown && !visit.dialog?.lasting) || (visit.dialog && !visit.dialog.needed())) closeDialog();
  shown = where;
  if (visit.inside) askWhoThisIs();
  const { dialog } = visit;
  guardIfNew(dialog ? dialog.key : `${where} ${moment}`);
  if (!root.querySelector("dialog")) opener = document.activeElement;
  const modal = { key: dialog?.key, onclose: closeDialog, "aria-labelledby": "dialog-title", drawn: (box) => box.open || box.showModal() };
  const overlay = [scrollHints(), toastLayer()]; // Behind a dialog, these could be neither seen nor heard.
  patch(root, [h(".screen", { key: where }, screen()), dialog ? h("dialog", modal, dialog.draw(), overlay) : overlay]);
  fitLabels(root);
  measureScrolling(root.querySelector("dialog") ?? root);
  // Back does what Esc does. A stroke from the edge of the board can be taken for it, so it never leaves a match.
  const escape = () => (visit.dialog ? closeDialog() : shortcut("escape")?.click());
  onBack(visit.dialog || shortcut("escape") || (visit.inside && mirror.match) ? escape : null);
  if (document.activeElement !== document.body) return;
  (root.contains(opener) ? opener : root.querySelector("main")).focus({ preventScroll: true });
}

function shortcut(key) {
  return [...root.querySelectorAll("[aria-keyshortcuts]")].find((button) =>
    button.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(key));
}

/** A Latin letter, a digit or a sign is itself. Any other key goes by its place, as on a Russian or a French keyboard. */
function keyMeant({ key, code }) {
  const place = /^[a-z0-9+-]$/i.test(key) ? null : /^(?:Key|Digit)(.)$/.exec(code);
  return key === "+" ? "plus" : (place?.[1] ?? key).toLowerCase();
}

function pressShortcut(event) {
  if (visit.dialog || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof HTMLInputElement) return;
  const target = shortcut(keyMeant(event));
  if (!target) return;
  event.preventDefault();
  target.click();
}

function wake() {
  if (document.hidden) return;
  visit.link?.wake();
  if (mirror.match && visit.linkDown) adviseOnSleep();
}

function start() {
  document.querySelector("link[rel=icon]").href = picture("icon").url;
  visit.scenes = GAMES_WITH_SCENES;
  visit.onUpdate = (update) => sceneOf(mirror.match).happen(update);
  addEventListener("keydown", pressShortcut);
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wakeSound, true);
  addEventListener("resize", redraw);
  document.fonts.addEventListener("loadingdone", redraw);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  onNewLanguage(followLanguage);
  comeBack();
  drawWith(draw);
  requestAnimationFrame(() => setTimeout(loadScenes)); // Once the first screen is up.
}

start();
