// @ts-check
// Picking one's name again, on a device that the server does not know.

/** @import { Regular } from "../wire.js" */
import { h } from "../dom.js";
import { button, face } from "../look.js";
import { mirror } from "../mirror.js";
import { complain } from "../toasts.js";
import { closeDialog, openDialog, send, visit } from "../visit.js";
import { box, closing } from "./dialogs.js";
import { date, t, tn, withParts } from "../words.js";

/** @type {(regular: Regular) => boolean} */
const wasTyped = ({ person }) => person.name.toLowerCase() === visit.profile.name.trim().toLowerCase();

/** @type {(regular: Regular) => unknown} */
function choice({ person, nights, last }) {
  const past = tn("{count} night, last on {date}", "{count} nights, last on {date}", nights, { date: date(last) });
  return button("dusk.exhibit", closing(() => send({ type: "ask_to_be", player: person.player })), {},
    face(person.avatar, "happy", { tint: "red" }),
    h("span", h("b", h("bdi", person.name)), nights > 0 && h("small", past)));
}

function pickName() {
  mirror.regulars = null;
  send({ type: "list_regulars" }, (/** @type {any} */ refusal) => {
    closeDialog();
    complain(refusal);
  });
  openDialog(() => {
    /** @type {Regular[] | null} */
    const regulars = mirror.regulars;
    const ordered = regulars && [...regulars.filter(wasTyped), ...regulars.filter((one) => !wasTyped(one))];
    return box(t("WHICH IS YOU?"), h("p", t("Once the host nods, you have your season, ratings and crown back.")),
      ordered ? h(".gallery", ordered.map(choice)) : h("p", t("Looking…")));
  }, () => Boolean(mirror.remembered.may_pick));
}

/** A newcomer can ignore it. */
export function regularButton() {
  const { may_pick: mayPick, asked } = mirror.remembered;
  const here = mirror.lobby.people.find((one) => mirror.isMe(one))?.name ?? visit.profile.name;
  const names = { name: h("bdi", here), regular: h("bdi", asked) };
  const explain = () => openDialog(() => box(t("ASK THE HOST"),
    h("p", withParts(t("The host sees that {name} asks to be {regular}. Tell them it is you."), names)),
    // Translators: Withdraws the request.
    button("plum", closing(() => send({ type: "ask_to_be" })), {}, t("TAKE IT BACK"))),
  () => Boolean(mirror.remembered.asked));
  const waiting = withParts(t("WAITING FOR THE HOST'S NOD: {regular}"), names);
  if (asked) return button("orange", explain, {}, h("span", waiting));
  return Boolean(mayPick) && button("teal", pickName, {}, t("PLAYED HERE BEFORE?"));
}
