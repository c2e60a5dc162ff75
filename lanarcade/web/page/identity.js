// Which player this tab is. The browser keeps every identity it has been given, and an open tab holds a lease
// on one. So a reload or a later visit is the same player, and a second tab is another.

import { lasting, thisTab } from "./storage.js";

const LEASE_MS = 10_000;
let mine = null;

const known = () => [lasting.get("players")].flat().filter((one) => one?.player && one.secret);

/** The `player` and `secret` for a hello, or null for a newcomer. */
export function credentials() {
  if (!mine) {
    const own = thisTab.get("player");
    const free = known().filter((one) => !(one.until > Date.now()));
    // A duplicated tab inherits `own` while the first tab still holds it.
    const taken = known().some((one) => one.player === own?.player && one.until > Date.now());
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const found = own && (reloaded || !taken) ? own : free[0];
    if (found) remember(found);
  }
  return mine;
}

export function remember({ player, secret }) {
  mine = { player, secret };
  thisTab.set("player", mine);
  renewLease();
}

export function renewLease(until = Date.now() + LEASE_MS) {
  if (!mine) return;
  const players = known();
  const index = players.findIndex((one) => one.player === mine.player);
  players[index < 0 ? players.length : index] = { ...mine, until };
  lasting.set("players", players);
}

/** Another tab has become this player. */
export function yieldIdentity() {
  mine = null;
  thisTab.set("player", null);
}

export function discardIdentity() {
  lasting.set("players", known().filter((one) => one.player !== mine?.player));
  yieldIdentity();
}

addEventListener("pagehide", () => renewLease(0));
