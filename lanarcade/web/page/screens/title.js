// The door: a name, an avatar and any password or invitation that the server asks for.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { isKnown, otherPlayers } from "../identity.js";
import { tryInvitation } from "../invitation.js";
import { button, caption, face, panel } from "../look.js";
import { mirror } from "../mirror.js";
import { LONGEST_NAME, avatarNames, wearing } from "../names.js";
import { complain } from "../toasts.js";
import { closeDialog, enter, keepProfile, openDialog, send, visit, wasBanned } from "../visit.js";
import { box, field, form, submitButton } from "./dialogs.js";
import { globeButton } from "./language.js";
import { someoneElseButton } from "./players.js";
import { sentences, t } from "../words.js";

const PASSWORD_CODES = ["password", "wrong_password", "too_many_guesses"];
const INVITATION_CODES = ["invitation", "wrong_invitation"];
const CODE_FIELD = { focused: true, spellcheck: "false", autocapitalize: "none", autocorrect: "off" };
const door = { password: "", invitation: "" };

// Opening the public link in a tab that is already at its address reloads nothing.
addEventListener("hashchange", () => {
  if (visit.inside || !location.hash) return;
  tryInvitation(location.hash.slice(1));
  if (INVITATION_CODES.includes(visit.closed?.code)) enter(visit.profile);
  redraw();
});

const nameField = (label, draft, props) => field(label, draft, "name", { maxlength: LONGEST_NAME, spellcheck: "false", ...props });

function avatars(draft) {
  return h(".avatars", { role: "group", "aria-label": t("Avatar") }, Object.entries(avatarNames()).map(([avatar, label]) => {
    const pressed = avatar === draft.avatar;
    return button(pressed ? "gold" : "dusk", () => Object.assign(draft, wearing(draft, avatar), { any_face: false }), { label, pressed },
      face(avatar, pressed ? "happy" : "idle", { tint: "red" }));
  }));
}

/** `kept` is the name for later visits. */
function rename({ name, avatar }, kept = name) {
  const before = visit.profile;
  keepProfile({ name: kept, avatar });
  send({ type: "rename", name, avatar }, (refusal) => {
    keepProfile(before);
    complain(refusal);
  });
  closeDialog();
}

/** The name in use may be one that the host chose, or have a number. It is not kept unless it is edited. */
export function editProfile({ name, avatar }) {
  const draft = { name, avatar };
  const submit = () => rename(draft, draft.name === name ? visit.profile.name : draft.name);
  openDialog(() => box(t("WHO ARE YOU?"),
    form("column", submit, avatars(draft), h(".row", nameField(t("Your name"), draft), submitButton("green", t("OK")))), someoneElseButton()));
}

/** For the lobby, while there is a public link. */
export function inviteButton() {
  const drawn = (input) => input.value === mirror.public.link || (input.value = mirror.public.link);
  const show = () => openDialog(() => box(t("INVITE A FRIEND"), h("p", t("This link works from anywhere:")), h("input", { readonly: "", "aria-label": t("The public link"), drawn, onfocus: ({ target }) => target.select() }),
    h("p", t("It ends in the invitation, {invitation}.", { invitation: mirror.public.invitation }))), () => Boolean(mirror.public.link));
  return Boolean(mirror.public.link) && button("blue", show, {}, h("small", t("Invite a friend: {link}", { link: mirror.public.link })));
}

function knock() {
  if (INVITATION_CODES.includes(visit.closed?.code)) tryInvitation(door.invitation);
  enter(visit.profile, door.password || undefined);
  door.password = "";
  redraw();
}

function whyNoAnswer(link) {
  if (link?.blocked && location.hash) return t("The page comes, but not the game's own connection. This network, or the host's proxy, may block WebSockets.");
  if (location.hash) return t("No answer yet. Are you on the internet, and is the host's server running?");
  if (!link?.blocked) return t("No answer yet. Are you on the host's Wi-Fi?");
  return location.protocol === "https:" ? t("This browser refuses the host's certificate for the game itself. Ask the host to turn TLS off.")
    : t("The Wi-Fi works, but this browser blocks the game. Turn off any VPN or iCloud Private Relay.");
}

export function titleScreen() {
  const { closed, link, profile: guest } = visit;
  const dialling = Boolean(link && !link.ended);
  // Translators: "It" is the server, which has just closed.
  const progress = closed ? sentences(closed.reason, t("You will rejoin if it comes back.")) : visit.linkDown ? whyNoAnswer(link) : t("Connecting…");
  const asksPassword = PASSWORD_CODES.includes(closed?.code);
  const asksInvitation = INVITATION_CODES.includes(closed?.code);
  const banned = closed ? closed.code === "banned" : wasBanned();
  const replaced = closed?.code === "replaced";
  const mood = closed && !asksPassword && !asksInvitation && !replaced ? "robbed" : "happy";
  const greeting = replaced ? t("{name} is playing in another tab.", { name: guest.name }) : closed?.reason ?? t("Pick a face, and step inside.");
  const question = () => {
    if (asksPassword) return panel("door", t("PASSWORD"), sprite("key"), field(t("Password"), door, "password", { type: "password", focused: true }));
    if (asksInvitation) return panel("door", t("INVITATION"), sprite("key"), field(t("Invitation"), door, "invitation", CODE_FIELD));
    return panel("guest", t("WHO ARE YOU?"), avatars(guest), nameField(t("Your name"), guest));
  };
  const way = replaced ? button("green.big", () => enter(), {}, t("PLAY HERE"))
    : banned ? submitButton("plum.big", t("TRY AGAIN"), dialling) : [question(), submitButton("green.big", t("PLAY"), dialling)];
  return h("main.hall.title", { tabindex: -1 },
    h(".marquee", h("h1", sprite("logo", { alt: "LAN Arcade" })),
      h(".hero", sprite("scenery.neon-star"), face(guest.avatar, mood, { tint: "red", class: "portrait happy", key: guest.avatar }),
        sprite("scenery.neon-joystick")),
      caption(dialling ? progress : greeting)),
    form("column", knock, way, !banned && (isKnown() || otherPlayers().length > 0) && someoneElseButton()),
    globeButton());
}
