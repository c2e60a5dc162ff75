// The door: a name, an avatar and, if the host wants one, a password.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { redraw } from "../frames.js";
import { button, caption, face, panel } from "../look.js";
import { AVATARS, closeDialog, complain, enter, keepProfile, openDialog, send, visit } from "../visit.js";
import { box, field, form, submitButton } from "./dialogs.js";

const LONGEST_NAME = 20;
const PASSWORD_CODES = ["password", "wrong_password", "too_many_guesses"];
const guest = { ...visit.profile, password: "" };

const nameField = (label, draft, props) => field(label, draft, "name", { maxlength: LONGEST_NAME, spellcheck: "false", ...props });

function avatars(draft) {
  return h(".avatars", { role: "group", "aria-label": "Avatar" }, AVATARS.map((avatar) => {
    const pressed = avatar === draft.avatar;
    return button(pressed ? "gold" : "dusk", () => (draft.avatar = avatar), { label: avatar, pressed },
      face(avatar, pressed ? "happy" : "idle", { tint: "red" }));
  }));
}

function rename(draft) {
  const before = visit.profile;
  keepProfile({ name: draft.name, avatar: draft.avatar });
  send({ type: "rename", ...visit.profile }, (refusal) => {
    keepProfile(before);
    complain(refusal);
  });
  closeDialog();
}

export function editProfile() {
  const draft = { ...visit.profile };
  openDialog(() => box("WHO ARE YOU?",
    form("column", () => rename(draft), avatars(draft), h(".row", nameField("Your name", draft), submitButton("green", "OK")))));
}

export function askRealName() {
  const draft = { ...visit.profile, name: "" };
  openDialog(() => box("YOUR REAL NAME", h("p", "The host wants everyone's real name for this event."),
    form("row", () => rename(draft), nameField("Your real name", draft, { autofocus: "" }), submitButton("green", "OK"))));
}

function knock() {
  keepProfile({ name: guest.name, avatar: guest.avatar });
  enter(guest.password || undefined);
  guest.password = "";
  redraw();
}

export function titleScreen() {
  const { closed, link } = visit;
  const dialling = Boolean(link && !link.ended);
  const asksPassword = PASSWORD_CODES.includes(closed?.code);
  return h("main.hall.title", { tabindex: -1 },
    h(".marquee", h("h1", sprite("logo", { alt: "LAN Arcade" })),
      h(".hero", sprite("scenery.neon-star"), face(guest.avatar, closed && !asksPassword ? "robbed" : "happy", { tint: "red", class: "portrait happy", key: guest.avatar }),
        sprite("scenery.neon-joystick")),
      caption(dialling ? "Connecting…" : closed?.reason ?? "Pick a face, and step inside.")),
    form("column", knock,
      asksPassword
        ? panel("door", "PASSWORD", sprite("key"), field("Password", guest, "password", { type: "password", focused: true }))
        : panel("guest", "WHO ARE YOU?", avatars(guest), nameField("Your name", guest)),
      submitButton("green.big", "PLAY", dialling)));
}
