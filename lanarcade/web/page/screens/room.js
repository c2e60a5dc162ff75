// What every screen past the door has around it: the way back, a title, chat, the mute and the globe.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { button } from "../look.js";
import { mirror } from "../mirror.js";
import { saidHere, visit } from "../visit.js";
import { openChat } from "./chat.js";
import { globeButton, muteButton } from "./language.js";
import { takenFor } from "./real-name.js";
import { t } from "../words.js";

const LONG_TITLE = 18; // In characters.

export const backButton = (words, act) => button("plum", act, { keys: "Escape" }, words);

export function room({ backdrop, title, back, tool, layout, paused }, ...children) {
  const missed = saidHere().filter((said) => said.unread).length;
  const unread = missed > 0 && h("span.count", Math.min(missed, 99));
  const alert = visit.linkDown ? t("Reconnecting…") : paused && t("Paused");
  const heading = alert || title;
  return [
    h("header", { class: visit.linkDown ? "down" : paused && "paused" }, back,
      h("h1", { class: heading.length > LONG_TITLE && "long" }, h("span", { key: heading, role: alert ? "alert" : null }, heading)), takenFor(), tool,
      !mirror.lessonAtTable && button("plum.square", openChat, { label: t("Chat") }, sprite("chat"), unread),
      muteButton(), globeButton()),
    h(`main.${backdrop}.${layout}`, { key: layout, tabindex: -1 }, ...children),
  ];
}
