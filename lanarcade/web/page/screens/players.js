// Choosing among the players whom this browser holds, or adding one.

import { h } from "../dom.js";
import { otherPlayers } from "../identity.js";
import { button, face } from "../look.js";
import { openDialog, switchPlayer } from "../visit.js";
import { box } from "./dialogs.js";
import { t } from "../words.js";

function players() {
  const others = otherPlayers().map((one, index) =>
    button("dusk.exhibit", () => switchPlayer(one), {}, face(one.profile?.avatar ?? "ghost", "idle", { tint: "red" }),
      h("bdi", one.profile?.name ?? t("Earlier player {number}", { number: index + 1 }))));
  return box(t("SHARING THIS DEVICE?"),
    h("p", t("A new player starts with no points. Everyone who has played here is kept, so you can switch back.")),
    others.length > 0 && h(".gallery", others), button("green", () => switchPlayer(), {}, t("ADD A NEW PLAYER")));
}

export const someoneElseButton = () => button("plum", () => openDialog(players), {}, t("I AM SOMEONE ELSE"));
