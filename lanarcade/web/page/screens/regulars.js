// @ts-check
// Picking one's name again, on a device that the server does not know.

/** @import { Regular } from "../wire.js" */
import { h } from "../dom.js";
import { button, face } from "../look.js";
import { mirror } from "../mirror.js";
import { complain } from "../toasts.js";
import { closeDialog, openDialog, send, visit } from "../visit.js";
import { box, closing } from "./dialogs.js";
import { plural } from "../words.js";

/** @type {(regular: Regular) => boolean} */
const wasTyped = ({ person }) => person.name.toLowerCase() === visit.profile.name.trim().toLowerCase();

/** @type {(regular: Regular) => unknown} */
function choice({ person, nights, last }) {
  const day = new Date(last * 1000).toLocaleDateString([], { dateStyle: "medium" });
  return button("dusk.exhibit", closing(() => send({ type: "ask_to_be", player: person.player })), {},
    face(person.avatar, "happy", { tint: "red" }),
    h("span", h("b", h("bdi", person.name)), h("small", `${plural(nights, "night")}, last on ${day}`)));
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
    return box("WHICH IS YOU?", h("p", "Once the host nods, you have your season, ratings and crown back."),
      ordered ? h(".gallery", ordered.map(choice)) : h("p", "Looking…"));
  }, () => Boolean(mirror.remembered.may_pick));
}

/** A newcomer can ignore it. */
export function regularButton() {
  const { may_pick: mayPick, asked } = mirror.remembered;
  const here = mirror.lobby.people.find((one) => mirror.isMe(one))?.name ?? visit.profile.name;
  const explain = () => openDialog(() => box("ASK THE HOST",
    h("p", "The host sees that ", h("bdi", here), " asks to be ", h("bdi", asked), ". Tell them that it is you."),
    button("plum", closing(() => send({ type: "ask_to_be" })), {}, "TAKE IT BACK")),
  () => Boolean(mirror.remembered.asked));
  if (asked) return button("orange", explain, {}, h("span", "WAITING FOR THE HOST'S NOD: ", h("bdi", asked)));
  return Boolean(mayPick) && button("teal", pickName, {}, "PLAYED HERE BEFORE?");
}
