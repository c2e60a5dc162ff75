// @ts-check
// Where the host is in the page. It stands in the address, as in #records?event=4f2a, so Back and a reload keep it.
// The address stays in the browser's history, so it takes ids and numbers, and never a secret or a student's name.

import { thisTab } from "../storage.js";
import { redraw } from "./server.js";

/** @typedef {{tab: string, [detail: string]: string}} Place */
/** @typedef {Record<string, string | number | null | undefined>} Details Those that are empty are left out. */

/** @type {Map<string, number>} How far down each address was when the host left it. */
const depths = new Map(thisTab.get("depth"));
let reached = "";

/** @returns {Place} */
export function here() {
  const [tab, query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query)), tab };
}

/** @type {(tab: string, details?: Details) => string} */
export function href(tab, details = {}) {
  const given = Object.entries(details).filter(([, value]) => (value ?? "") !== "");
  return `#${tab}${given.length ? "?" : ""}${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * Opens a place. With `replace`, Back skips the one that is being left.
 * @type {(tab: string, details?: Details, how?: {replace?: boolean}) => void}
 */
export function go(tab, details = {}, { replace = false } = {}) {
  const address = href(tab, details);
  if (address === location.hash) scrollTo(0, 0);
  else history[replace ? "replaceState" : "pushState"](null, "", address);
  redraw();
}

/**
 * Changes details of this place for a reload to find. Nothing is loaded or scrolled, and Back gains no step.
 * @type {(details: Details) => void}
 */
export function amend(details) {
  const { tab, ...others } = here();
  const address = href(tab, { ...others, ...details });
  if (address === location.hash) return;
  if (reached === location.hash) reached = address;
  history.replaceState(history.state, "", address);
}

/**
 * For every frame. If the host has moved since the last, it loads the new place, and then scrolls to where they were.
 * @type {(load: (place: Place) => Promise<void>) => Promise<void>}
 */
export async function follow(load) {
  const address = location.hash || href("room");
  if (address === reached) return;
  depths.set(reached, scrollY);
  reached = address;
  const depth = history.state?.seen && depths.get(address);
  history.replaceState({ seen: true }, "", address);
  scrollTo(0, 0);
  await load(here());
  if (depth) requestAnimationFrame(() => reached === address && scrollTo(0, depth));
}

/** The next frame loads its place afresh, as after signing in again. */
export const forgetPlace = () => (reached = "");

history.scrollRestoration = "manual";
addEventListener("pagehide", () => thisTab.set("depth", [[reached, scrollY]]));
