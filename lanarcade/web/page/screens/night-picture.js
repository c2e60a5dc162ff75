// @ts-check
// The picture that a night ends with. The server draws it, and sends it only to those who ask.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { button } from "../look.js";
import { mirror } from "../mirror.js";
import { complain } from "../toasts.js";
import { closeDialog, openDialog, send, visit } from "../visit.js";
import { box } from "./dialogs.js";
import { pictureName, t } from "../words.js";

const arrived = () => (mirror.nightPicture?.event === mirror.remembered.picture ? mirror.nightPicture : null);

function pictureBox() {
  const picture = arrived();
  // Translators: As a photograph is developed.
  if (!picture) return box(t("TONIGHT'S PICTURE"), h("p", { role: "status" }, t("Developing…")));
  return box(t("TONIGHT'S PICTURE"),
    h("a.block.green.save", { href: picture.url, download: pictureName(picture.stamp) }, t("SAVE IT")),
    h("p", t("Or hold your finger on it, to save it or share it.")),
    h("img.night-picture", { src: picture.url, alt: t("The night's podium, awards and drawings") }));
}

function show() {
  const refused = (/** @type {any} */ refusal) => {
    closeDialog();
    complain(refusal);
  };
  openDialog(pictureBox, () => Boolean(mirror.remembered.picture) && Boolean(arrived() || !visit.linkDown));
  if (!arrived()) send({ type: "fetch_picture" }, refused);
}

export const pictureButton = () =>
  Boolean(mirror.remembered.picture) && button("gold", show, {}, sprite("eye"), t("KEEP THE PICTURE"));
