// @ts-check
// The globe, which is on every screen, and the languages behind it. A narrow header has its mute here too.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { languageChoices, pickLanguage } from "../languages.js";
import { button } from "../look.js";
import { isMuted, toggleMute, wakeSound } from "../sound.js";
import { openDialog } from "../visit.js";
import { box, closing } from "./dialogs.js";
import { language, t, tc } from "../words.js";

function switchSound() {
  toggleMute();
  wakeSound();
}

export const muteButton = () =>
  // Translators: A button that switches the sound off.
  button("plum.square.mute", switchSound, { label: tc("sound", "Mute"), pressed: isMuted() }, h("span.speaker"));

const picker = () => box([sprite("globe"), " ", t("Language").toUpperCase()],
  h(".languages", languageChoices().map(({ tag, name }) =>
    button("blue", closing(() => pickLanguage(tag)), { lang: tag, pressed: tag === language() }, name)),
  h(".sound", h("span", isMuted() ? t("Sound off") : t("Sound on")), muteButton())));

export const globeButton = () =>
  button("plum.square.globe", () => openDialog(picker), { label: t("Language and sound") },
    sprite("globe"), h("span.speaker", { class: isMuted() && "gone" }));
