// Chat and emotes, at the table or in the lobby.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { keptDraft } from "../drafts.js";
import { redraw } from "../frames.js";
import { button, name, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { clearToasts, complain } from "../toasts.js";
import { openDialog, saidHere, send, visit } from "../visit.js";
import { box, closing, field, form, submitButton } from "./dialogs.js";
import { t } from "../words.js";

const LONGEST_CHAT = 200;
const unsaid = () => keptDraft("chat", null, { text: "" });
// Translators: What a screen reader calls the little pictures that can be sent in the chat.
const emotes = () => ({ laugh: t("laugh"), wow: t("wow"), cry: t("cry"), angry: t("angry"), heart: t("heart"), "thumbs-up": t("thumbs-up") });

function say() {
  const draft = unsaid();
  const { text } = draft;
  draft.text = "";
  redraw();
  send({ type: "chat", text }, (refusal) => {
    draft.text ||= text;
    complain(refusal);
  });
}

function chat() {
  const lines = saidHere().map((said) =>
    h("p", { key: said.key }, name(said), " ", said.emote ? sprite(`emote.${said.emote}`, { alt: emotes()[said.emote] }) : h("bdi", said.text)));
  const { silenced, muted } = mirror.house;
  const gag = silenced ? t("The host has muted you.") : muted && t("The host has muted the chat.");
  return box(mirror.table ? t("TABLE CHAT") : t("LOBBY CHAT"),
    h(".said", { role: "log", ...scrolling(t("What was said")) }, h("div", lines.length ? lines : h("small", t("Nobody has said anything yet.")))),
    gag ? h("p.caption.busy", gag) : [
      h(".row.emotes", Object.entries(emotes()).map(([emote, label]) =>
        button("dusk", closing(() => send({ type: "emote", emote })), { label }, sprite(`emote.${emote}`)))),
      form("row", say, field(t("Say something"), unsaid(), "text", { maxlength: LONGEST_CHAT, autocorrect: "on", spellcheck: "true" }), submitButton("green", t("SEND"))),
    ]);
}

export function openChat() {
  for (const said of saidHere()) said.unread = false;
  clearToasts("cyan");
  visit.chatting = true;
  openDialog(chat);
}
