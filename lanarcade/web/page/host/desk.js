// @ts-check
// Sending a teacher's corrections, for the event in the room or for one in the records.

/** @import * as wire from "../wire.js" */
import { t } from "../words.js";
import { ask, isNarrow, look, redraw, Refusal, room } from "./server.js";

/**
 * @typedef {wire.AcceptAnswer | wire.SetKey | wire.LeaveOut | wire.SetMark | wire.AskAgain | wire.Identify} Correction
 * @typedef {object} Desk
 * @property {string} event
 * @property {string} title
 * @property {(correction: Correction) => Promise<void>} correct It ends once the change is saved and on show.
 * @property {wire.SecondAsking | null} again Only a quiz in the room has this.
 */

const DOUBLE_CLICK_MS = 450;
let sending = false;
let justPressed = false;

/** Undo takes the place of what it undoes, so the second half of a double click must land on nothing. */
export const isSettling = () => sending || justPressed;

/** @type {(send: () => Promise<void>, refresh: () => Promise<void>) => Promise<void>} */
async function alone(send, refresh) {
  if (sending) throw new Refusal({ code: "busy", reason: t("The last change is still being saved. Try again.") });
  sending = justPressed = true;
  setTimeout(() => ((justPressed = false), redraw()), DOUBLE_CLICK_MS);
  redraw();
  try {
    await send();
  } catch (error) {
    if (error instanceof Refusal && error.code === "not_saved") await refresh(); // It counts all the same.
    throw error;
  } finally {
    sending = false;
  }
}

/** @returns {Desk} */
export function liveDesk() {
  const { event, title } = room.event;
  /** @type {Desk["correct"]} */
  const correct = (correction) => alone(() => ask("correct", { event, correction }).then(look), look);
  return { event, title, correct, again: room.again ?? null };
}

/** @type {(event: string) => Promise<wire.DrawnReport>} */
export const savedReport = (event) => ask("results", { event, narrow: isNarrow() });

/** @type {(head: wire.EventHead, show: (report: wire.DrawnReport) => void) => Desk} */
export function savedDesk({ event, title }, show) {
  /** @type {Desk["correct"]} */
  const correct = (correction) => alone(
    () => ask("correct", { event, correction, narrow: isNarrow(), report: true }).then(show),
    () => savedReport(event).then(show));
  return { event, title, correct, again: room.event?.event === event ? room.again ?? null : null };
}
