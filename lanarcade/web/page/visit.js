// The guest's stay: getting in, what is said, and what lies over the screen.

import { forgetAnswers } from "./drafts.js";
import { redraw } from "./frames.js";
import { become, discardIdentity, keep, keepRole, removal, role, storedProfile, takeOver, usedLately } from "./identity.js";
import { invitation, keepInvitation } from "./invitation.js";
import { Link } from "./link.js";
import { mirror } from "./mirror.js";
import { anyProfile, isSuggested, wearing } from "./names.js";
import { play } from "./sound.js";
import { lasting, thisTab } from "./storage.js";
import { complain, notify, toast } from "./toasts.js";
import { t } from "./words.js";

const KEPT_LINES = 100;
const REASKED = ["password", "wrong_password", "invitation", "banned"]; // Knocking again costs these nothing.

const currentProfile = () => ({ any_face: !storedProfile(), ...(storedProfile() ?? anyProfile()) });

/** @type {Record<string, any>} */
export const visit = {
  profile: currentProfile(),
  link: null,
  inside: false,
  catchingUp: false,
  linkDown: false,
  closed: null, // The server's last word.
  dialog: null,
  said: [],
  chatting: false,
  result: null, // A finished match, until it is dismissed or another needs the screen. It can outlast its table.
  agreed: null, // The table as it was when the player came to it, or was last ready.
  scenes: [], // The games that have one.
  onUpdate: null,
};

/** What they typed at the door, if it looks like a real name and not like one that was suggested. */
export function likelyRealName() {
  return /\s/.test(visit.profile.name.trim()) && !isSuggested(visit.profile) ? visit.profile.name : "";
}

export const send = (request, refused) => visit.link.send(request, refused);
export const sending = (request) => () => send(request);

/** With no `profile`, as the player last was in any tab. */
export function enter(profile, password = thisTab.get("password") ?? "") {
  if (visit.link && !visit.link.ended) return;
  takeOver();
  keepProfile(profile ?? { ...(storedProfile() ?? visit.profile) });
  thisTab.set("password", password);
  visit.closed = null;
  visit.link = new Link(() => ({ ...visit.profile, password, invitation: invitation(), pictures: true, sits_out: Boolean(role().sitsOut), scenes: visit.scenes, catalogue: mirror.catalogue?.mark }), hear);
}

/** The page's own words have changed. The server is asked for all of its own again. */
export function followLanguage() {
  if (!storedProfile()) Object.assign(visit.profile, wearing(visit.profile, visit.profile.avatar));
  visit.link?.tellLanguage();
  if (REASKED.includes(visit.closed?.code)) enter(visit.profile);
  redraw();
}

/** The last that this browser heard. Only the server knows whether a ban still holds. */
export const wasBanned = () => Boolean(lasting.get("banned"));

/** As the page opens. A new tab, as a second scan opens, takes the place over, unless the host has removed the guest. */
export function comeBack() {
  if (removal() && !wasBanned()) visit.closed = usedLately() ? { code: "removed", reason: removal() } : null;
  else if (wasBanned() || (thisTab.get("inside") ?? usedLately())) enter();
}

/** Goes back to the door as another of this browser's players or, with none, as a new one. */
export function switchPlayer(player) {
  visit.link?.end();
  turnedAway(null);
  become(player);
  Object.assign(visit, { profile: currentProfile(), said: [] });
  if (player?.profile) enter();
}

export function keepProfile(profile) {
  visit.profile = profile;
  keep({ profile });
}

/** The server forgets a guest whose link fails in the lobby, so the browser remembers this and says it again. */
export function sitOut(out) {
  keepRole({ sitsOut: out });
  send({ type: "sit_out", out });
}

/** Whether the latest event's screen is wanted. */
export const isFollowing = () => Boolean(mirror.event) && role().event === mirror.event.event && role().following;
export const follow = (following) => keepRole({ event: mirror.event.event, following });

export function dismissResult() {
  if (visit.result) keepRole({ dismissed: visit.result.info.match });
  visit.result = null;
}

let serial = 0;

/** `draw` describes the dialog, and is called for each frame. It closes by itself once it is no longer `needed()`. */
export function openDialog(draw, needed = () => true) {
  visit.dialog = { draw, needed, key: ++serial };
  redraw();
}

export function closeDialog() {
  visit.dialog = null;
  visit.chatting = false;
  redraw();
}

const isHere = (said) => said.table === mirror.table?.table;

/** What was said at this table or, away from one, in the lobby. */
export const saidHere = () => visit.said.filter(isHere);

function overhear(said) {
  visit.said = [...visit.said.slice(1 - KEPT_LINES), { ...said, key: ++serial, unread: !visit.chatting && Boolean(said.text) }];
  if (visit.chatting || !isHere(said)) return;
  toast(said.text ? `${said.name}: ${said.text}` : said.name, "cyan", said.emote ? `emote.${said.emote}` : "chat");
  play("chat");
}

let hadSeat = false; // Before the link failed.

function turnedAway(closed) {
  Object.assign(visit, { closed, inside: false, catchingUp: false, linkDown: false, result: null, agreed: null });
  thisTab.set("inside", false);
  closeDialog();
  if (closed) lasting.set("banned", closed.code === "banned");
  if (closed?.code === "removed") keep({ removed: closed.reason });
  if (closed?.code === "bad_secret") discardIdentity();
  if (closed?.code === "wrong_password") thisTab.set("password", null);
}

/** The server has looked for one that nobody in the room has. It makes only an English name follow the face. */
function takeFace({ avatar, name }) {
  const before = visit.profile;
  keepProfile({ ...before, ...wearing(before, avatar) });
  if (visit.profile.name === before.name) return;
  if (name.startsWith(before.name)) send({ type: "rename", name: visit.profile.name, avatar });
  toast(t("Someone here has that face already, so you are {name}.", { name: visit.profile.name }));
}

function caughtUp() {
  const { table, event, standing } = mirror;
  if (!table && role().watching) {
    send({ type: "watch", table: role().watching }, ({ code }) => code === "link_down" || keepRole({ watching: null }));
  } else if (!table && hadSeat && visit.inside && !(event && standing)) {
    notify(t("You are back, but your place at the table was not kept."));
  }
  if (!table) forgetAnswers();
  hadSeat = false;
  Object.assign(visit, { inside: true, closed: null, catchingUp: false, linkDown: false });
  thisTab.set("inside", true);
}

function noticeEvent(before) {
  const { event, standing, match } = mirror;
  // Unless they choose otherwise, those who have a part in an event follow it to its podium.
  if (standing && role().event !== event.event && event.phase !== "over" && !role().sitsOut) follow(true);
  // The event's own screen gives the reason, and so does the veil over a move that has to wait.
  if (event.paused && event.pause_reason && event.pause_reason !== before?.pause_reason && match && !match.prompt) toast(event.pause_reason);
}

function noticeTable(before) {
  const { table, me } = mirror;
  keepRole({ watching: me ? null : table.table, ...(me?.ready && table.pick && { pick: table.pick }) });
  if (table.table !== visit.agreed?.table || me?.ready || mirror.ownsTable) visit.agreed = table;
  if (table.match?.running && table.match.match !== visit.result?.info.match) visit.result = null;
  if (table.table !== before?.table || table.event) return;
  if (table.members.length > before.members.length) play("join");
  if (table.match?.running || before.match?.running || table.unlisted || before.unlisted) return;
  const gone = before.members.find((one) => !one.bot && !table.members.some(({ player }) => player === one.player));
  if (gone) toast(t("{name} has left the table.", { name: gone.name }));
}

function noticeMatch() {
  const { match } = mirror;
  if (!match.outcome) keepRole({ dismissed: null }); // A server that has restarted numbers its matches afresh.
  visit.result = match.outcome && match.info.match !== role().dismissed ? match : null;
}

/** A result that has outlasted its table comes again in a new language. */
function retell(update) {
  if (!update.outcome || update.match !== visit.result?.info.match) return;
  visit.result.apply(update);
  redraw();
}

function hear(message) {
  const { table, event, me } = mirror;
  if (!mirror.apply(message)) return retell(message);
  switch (message.type) {
    case "welcome":
      visit.catchingUp = true;
      if (visit.profile.any_face) takeFace(message);
      keep({ removed: null });
      lasting.set("banned", false);
      hadSeat ||= Boolean(me);
      if (role().sitsOut) sitOut(true);
      break;
    case "public_link":
      if (message.invitation) keepInvitation(message.invitation);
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
      notify(message.text);
      break;
    case "recognised":
      keepProfile({ name: message.name, avatar: message.avatar });
      notify(t("Welcome back, {name}!", { name: message.name }));
      break;
    case "unseated":
      keepRole({ watching: null });
      visit.agreed = null;
      if (message.reason) notify(message.reason);
      break;
    case "said":
      overhear(message);
      break;
    case "live_event":
      noticeEvent(event);
      break;
    case "table":
      noticeTable(table);
      break;
    case "update":
      noticeMatch();
      visit.onUpdate(message);
  }
  redraw();
}
