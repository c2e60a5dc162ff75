// @ts-check
// Who this device is taken for: asking a student for their name, having them check it, and NOT ME.
// The class list stays on the server, which says whether a name is on it.

import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { keepRole, role } from "../identity.js";
import { button } from "../look.js";
import { mirror } from "../mirror.js";
import { closeDialog, isFollowing, likelyRealName, openDialog, send, visit } from "../visit.js";
import { box, field, form, submitButton } from "./dialogs.js";
import { t, withParts } from "../words.js";

/** @import { Refused } from "../wire.js" */

const LONGEST_REAL_NAME = 60;
const NAME_FIELD = { focused: true, autofocus: "", maxlength: LONGEST_REAL_NAME };
const draft = { text: "", problem: "" };
/** @type {string | null} */
let asked = null;
let disowning = false; // NOT ME has been pressed, and the server has yet to answer.

const student = () => mirror.house.student ?? "";
/** The event under way, if it puts this player's results under a name. */
function namedEvent() {
  const { event, standing } = mirror;
  return event?.real_names && event.phase !== "over" && standing ? event.event : null;
}
const eventAsks = () => Boolean(mirror.standing?.unnamed) && mirror.event?.phase !== "over";
const isOwed = () => eventAsks() || Boolean(mirror.house.asks_name);
const needsCheck = () => Boolean(student()) && !role().sitsOut
  && Boolean(role().doubted || (namedEvent() && role().vouched !== namedEvent()));
const vouch = () => keepRole({ vouched: namedEvent(), doubted: false });
const doubt = () => keepRole({ doubted: true });

/**
 * It stays up when the screen behind it changes, as it does for the first question.
 * @param {() => unknown} draw
 * @param {() => boolean} needed
 */
function openLasting(draw, needed) {
  openDialog(draw, needed);
  visit.dialog.lasting = true;
}

/** An id is easily mistyped as a classmate's, so its owner's name is checked. A typed name needs no check. */
function give() {
  const { text } = draft;
  draft.problem = "";
  if (/[\d@]/.test(text.normalize("NFKC"))) doubt();
  else vouch();
  if (student()) closeDialog();
  send({ type: "give_name", text }, (/** @type {Refused} */ { reason }) => {
    doubt();
    openNameBox(text, reason);
  });
}

/**
 * @param {string} text
 * @param {string} problem
 */
function openNameBox(text, problem) {
  const replaced = student();
  Object.assign(draft, { text, problem });
  if (visit.dialog?.draw === nameBox) redraw(); // A new box would put the keyboard away.
  else openLasting(nameBox, () => isOwed() || (replaced !== "" && student() === replaced));
}

const nameBox = () => box(t("YOUR REAL NAME"),
  draft.problem ? h("p.busy", { role: "alert", key: "problem" }, draft.problem)
    : h("p", t("Type your name, your student id, or a code from the host.")),
  form("row", give, field(t("Your real name"), draft, "text", NAME_FIELD), submitButton("green", t("OK"))));

/** Once a device has had a name, what was typed at its door may be an earlier pupil's. */
export const askRealName = () => openNameBox(role().wasNamed ? "" : likelyRealName(), "");

/** A player with a seat keeps the old name until they give another. */
function notMe() {
  doubt();
  disowning = true;
  closeDialog();
  send({ type: "give_name", text: "" }, (/** @type {Refused} */ { code, reason }) => {
    disowning = false;
    if (code === "already_seated") return askRealName();
    if (code === "already_named") vouch();
    const why = () => box(t("NOT YOU?"), h("p", { role: "alert" }, reason), button("green", closeDialog, {}, t("OK")));
    return openLasting(why, () => true);
  });
}

/** It has no way out but its two answers. */
const nameCheck = () => h(".panel.name-check", h("h2", h("span", { id: "dialog-title" }, t("IS THIS YOU?"))),
  h(".inside", h("p.student", { tabindex: -1, autofocus: "" }, h("bdi", student())),
    h("p", t("What you do here is saved under this name.")),
    h(".row", button("red.big", notMe, {}, t("NOT ME")), button("green.big", vouch, {}, t("THAT'S ME")))));

/** On any screen: an event waits for a guest who is watching a match, too. */
export function askWhoThisIs() {
  if (student()) keepRole({ wasNamed: true });
  else disowning = false;
  const playing = mirror.match && mirror.match.seat !== null && !mirror.match.outcome;
  const asker = eventAsks() && isFollowing() ? mirror.event?.event : mirror.house.asks_name && !playing && "host";
  if (asker && asker !== asked && visit.dialog?.draw !== nameBox) askRealName();
  asked = isOwed() ? asker || asked : null;
  if (needsCheck() && !disowning && !visit.dialog?.lasting) openLasting(nameCheck, needsCheck);
}

/** For the header, throughout an event that has names. */
export function takenFor() {
  if (!mirror.event?.real_names || !mirror.standing || !(isFollowing() || mirror.table?.event)) return null;
  if (student()) {
    const words = withParts(t("You are {name}"), { name: h("bdi", student()) });
    return h(".taken-for", h("span", words), button("plum", notMe, {}, t("NOT ME")));
  }
  const hasOwnButton = eventAsks() && !mirror.match;
  return isOwed() && !hasOwnButton
    && h(".taken-for", h("span", t("You have no name")), button("green", askRealName, {}, t("TYPE MY NAME")));
}
