// Asking a student for their real name. The class list stays on the server, which says whether the name is on it.

import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { mirror } from "../mirror.js";
import { isFollowing, likelyRealName, openDialog, send } from "../visit.js";
import { box, field, form, submitButton } from "./dialogs.js";

const LONGEST_REAL_NAME = 60;
const draft = { text: "", problem: "" };
let asked = null;

const eventAsks = () => Boolean(mirror.standing?.unnamed) && mirror.event.phase !== "over";
const isOwed = () => eventAsks() || Boolean(mirror.house.asks_name);

function give() {
  draft.problem = "";
  send({ type: "give_name", text: draft.text }, ({ code, reason }) => {
    if (code !== "already_named") draft.problem = reason;
    redraw();
  });
}

export function askRealName() {
  draft.text ||= likelyRealName();
  draft.problem = "";
  openDialog(() => box("YOUR REAL NAME",
    draft.problem ? h("p.busy", { role: "alert", key: "problem" }, draft.problem) : h("p", "Type your name, your student id, or a code from the host."),
    form("row", give, field("Your real name", draft, "text", { autofocus: "", maxlength: LONGEST_REAL_NAME, spellcheck: "false" }), submitButton("green", "OK"))), isOwed);
}

/** On any screen: an event waits for a guest who is watching a match, too. */
export function askNameOnce() {
  const playing = mirror.match && mirror.match.seat !== null && !mirror.match.outcome;
  const asker = eventAsks() && isFollowing() ? mirror.event.event : mirror.house.asks_name && !playing && "host";
  if (asker && asker !== asked) askRealName();
  asked = isOwed() ? asker || asked : null;
}
