// The guest's stay: getting in, what is said, and what lies over the screen.

import { after, redraw } from "./frames.js";
import { discardIdentity, yieldIdentity } from "./identity.js";
import { Link } from "./link.js";
import { mirror } from "./mirror.js";
import { play } from "./sound.js";
import { lasting, thisTab } from "./storage.js";

export const AVATARS = ["cat", "fox", "frog", "panda", "owl", "pig", "bunny", "bear", "ghost", "alien", "dino", "penguin"];
const TRAITS = ["Lucky", "Sneaky", "Jolly", "Turbo", "Cosmic", "Fuzzy", "Mighty", "Dizzy", "Clever", "Neon", "Brave"];
const TOAST_SECONDS = 4;
const KEPT_LINES = 100;

function newProfile() {
  const [trait, avatar] = [TRAITS, AVATARS].map((list) => list[Math.floor(Math.random() * list.length)]);
  return { name: `${trait} ${avatar[0].toUpperCase()}${avatar.slice(1)}`, avatar };
}

export const visit = {
  profile: { ...newProfile(), ...(thisTab.get("profile") ?? lasting.get("profile")) },
  link: null,
  inside: false,
  catchingUp: false,
  linkDown: false,
  closed: null, // The server's last word.
  dialog: null,
  dialogCount: 0,
  toasts: [],
  said: [],
  unread: 0,
  chatting: false,
  pick: null,
  seenMatch: null,
  following: new Map(), // By event, whether its screen is wanted.
  scenes: [], // The games that have one.
  onUpdate: null,
};

export const send = (request, refused) => visit.link.send(request, refused);
export const sending = (request) => () => send(request);

export function enter(password = thisTab.get("password") ?? "") {
  if (visit.link && !visit.link.ended) return;
  thisTab.set("password", password);
  visit.closed = null;
  visit.link = new Link(() => ({ ...visit.profile, password, prompts: true, scenes: visit.scenes }), hear);
}

export function keepProfile(profile) {
  visit.profile = profile;
  for (const shelf of [lasting, thisTab]) shelf.set("profile", profile);
}

/** The server forgets a guest whose link fails in the lobby, so the tab remembers this and says it again. */
export function sitOut(out) {
  thisTab.set("sitsOut", out);
  send({ type: "sit_out", out });
}

/** `draw` describes the dialog, and is called for each frame. */
export function openDialog(draw) {
  visit.dialog = draw;
  visit.dialogCount++;
  redraw();
}

export function closeDialog() {
  visit.dialog = null;
  visit.chatting = false;
  redraw();
}

let toastCount = 0;

export function toast(text, colour = "yellow", icon = null) {
  const one = { key: ++toastCount, text, colour, icon };
  visit.toasts = [...visit.toasts.filter((other) => other.colour !== colour), one];
  after(TOAST_SECONDS, () => (visit.toasts = visit.toasts.filter((other) => other !== one)));
  redraw();
}

export function complain({ reason }) {
  toast(reason, "red", "cross");
  play("error");
}

function overhear(said) {
  visit.said = [...visit.said.slice(1 - KEPT_LINES), { ...said, key: ++toastCount }];
  if (visit.chatting) return;
  visit.unread += said.text ? 1 : 0;
  toast(said.text ? `${said.name}: ${said.text}` : said.name, "cyan", said.emote ? `emote.${said.emote}` : "chat");
  play("chat");
}

function turnedAway(closed) {
  Object.assign(visit, { closed, inside: false, catchingUp: false, linkDown: false });
  thisTab.set("inside", false);
  closeDialog();
  if (closed.code === "replaced") yieldIdentity();
  if (closed.code === "bad_secret") discardIdentity();
  if (closed.code === "wrong_password") thisTab.set("password", null);
}

let tableBeforeWelcome = null;

function caughtUp() {
  if (!mirror.table) {
    visit.seenMatch = null; // A server that has restarted numbers its matches afresh.
    if (visit.inside && tableBeforeWelcome) toast("You are back, but your place at the table was not kept.");
  }
  tableBeforeWelcome = null;
  Object.assign(visit, { inside: true, catchingUp: false, linkDown: false });
  thisTab.set("inside", true);
}

/** Unless they choose otherwise, those who have a part in an event follow it to its podium. */
function noticeEvent({ event, phase }, isNew) {
  if (visit.following.has(event) || !mirror.standing || phase === "over" || thisTab.get("sitsOut")) return;
  visit.following.set(event, true);
  // A result that was up before the event began would hide its countdown.
  if (isNew && mirror.match?.outcome) visit.seenMatch = mirror.match.info.match;
}

function hear(message) {
  const { table, event } = mirror;
  if (!mirror.apply(message)) return;
  switch (message.type) {
    case "welcome":
      visit.catchingUp = true;
      tableBeforeWelcome ??= table;
      if (thisTab.get("sitsOut")) sitOut(true);
      break;
    case "caught_up":
      caughtUp();
      break;
    case "link_down":
      Object.assign(visit, { catchingUp: false, linkDown: true });
      break;
    case "closed":
      turnedAway(message);
      break;
    case "refused":
      complain(message);
      break;
    case "notice":
    case "unseated":
      if (message.text || message.reason) toast(message.text || message.reason);
      break;
    case "said":
      overhear(message);
      break;
    case "live_event":
      noticeEvent(message, message.event !== event?.event);
      break;
    case "table":
      if (table && message.members.length > table.members.length) play("join");
      break;
    case "update":
      visit.onUpdate(message);
  }
  redraw();
}
