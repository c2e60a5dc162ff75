// @ts-check
// Who is who in an event: what a teacher would want to know of each player, and saying who one really was.

/** @import { Identify, Participant, Student, WhoIsWho } from "../wire.js" */
/** @import { Desk } from "./desk.js" */
import { h } from "../dom.js";
import { t, tc, tn, withParts } from "../words.js";
import { newPaging, paged, plain } from "./paging.js";
import { button, cells, form, labelled, note, row, select, submit, table, textField } from "./parts.js";
import { redraw, Refusal, room } from "./server.js";

const UNCHOSEN = "?", UNLISTED = "+", NOBODY = "";

export const newPick = () => ({ student: UNCHOSEN, name: "" });

export const newWhoView = () => ({
  unfolded: false,
  paging: newPaging(),
  open: "",
  pick: newPick(),
  /** @type {Map<string, string>} By player, whom they counted for before they were changed here. */
  before: new Map(),
});

/** @typedef {Pick<Student, "name" | "student_id">} Named */

/** @type {(student: Named) => string} */
const inFull = ({ name, student_id: id }) => (id ? `${name} (${id})` : name);

/** @type {(one: Named, all: Named[]) => string} With the id only if someone else has the same name. */
export const toldApart = (one, all) =>
  (all.some((other) => other !== one && other.name === one.name) ? inFull(one) : one.name);

/**
 * @param {string} player
 * @param {Record<string, Student>} students By identity.
 * @param {ReturnType<typeof newPick>} pick
 * @param {(request: Identify) => Promise<void>} save
 * @param {() => void} cancel
 */
export function whoForm(player, students, pick, save, cancel) {
  const known = Object.entries(students).map(([identity, one]) => [identity, inFull(one)]);
  known.sort(([, one], [, other]) => one.localeCompare(other));
  const choices =
    [[UNCHOSEN, t("Choose…")], ...known, [UNLISTED, t("Someone else…")], [NOBODY, t("Nobody that I know of")]];
  const send = () => {
    if (pick.student !== UNCHOSEN && pick.student !== UNLISTED) {
      return save({ type: "identify", player, student: pick.student, name: "" });
    }
    if (pick.student === UNCHOSEN || !pick.name.trim()) {
      throw new Refusal({ code: "", reason: t("Say who it is first.") });
    }
    const same = Object.keys(students).filter((identity) => plain(students[identity].name) === plain(pick.name));
    return save({ type: "identify", player, student: same.length === 1 ? same[0] : "", name: pick.name });
  };
  return form(send, row(
    labelled(t("This player is really"),
      select(pick.student, choices, (/** @type {string} */ to) => (pick.student = to))),
    pick.student === UNLISTED
      && textField(t("Their name"), pick, "name", { required: "", maxlength: room.most.real_name }),
    row(submit(t("Save"), "go"), button(t("Cancel"), cancel))));
}

/** @type {(one: Participant, who: WhoIsWho, desk: Desk, view: ReturnType<typeof newWhoView>) => unknown[]} */
function playerRows({ player, nickname, student, moves, flags }, { students }, desk, view) {
  const opened = view.open === player, before = view.before.get(player);
  const save = async (/** @type {Identify} */ request) => {
    await desk.correct(request);
    view.before.set(player, student);
    view.open = "";
  };
  const undo = async () => {
    await desk.correct({ type: "identify", player, student: before ?? "", name: "" });
    view.before.delete(player);
  };
  const toggle = () => Object.assign(view, { open: opened ? "" : player, pick: newPick() });
  const name = student ? inFull(students[student]) : t("Nobody");
  return [
    h("tr", { key: player }, cells(
      [h("bdi", name), h("small", withParts(t("Played as {name}"), { name: h("bdi", nickname) }),
        ` · ${tn("{count} move", "{count} moves", moves)}`),
        flags.map((flag) => h("p.flag", flag))],
      [before !== undefined && before !== student &&
        button(t("Undo"), undo, { kind: "quiet", label: t("Undo {change}", { change: name }) }),
        button(tc("verb on a button", "Change"), toggle,
        { kind: "quiet", label: t("Change who {name} is", { name: nickname }), "aria-expanded": `${opened}` })],
    )),
    opened && h("tr.opened", { key: `${player} form` },
      h("td", { colspan: 2 }, whoForm(player, students, view.pick, save, toggle))),
  ];
}

/** @type {(who: WhoIsWho, desk: Desk, view: ReturnType<typeof newWhoView>) => unknown} */
export function whoPanel(who, desk, view) {
  const flagged = who.players.filter(({ flags }) => flags.length).length;
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => {
    view.unfolded = target.open;
    redraw();
  };
  const list = () => {
    const { shown, isLong, search, pages } = paged(who.players, view.paging, t("Find a player"),
      ({ nickname, student }) => `${nickname} ${student && inFull(who.students[student])}`);
    return h(".panel", note(t("Change a name, and all that the player did counts for that student instead.")),
      isLong && search,
      // Translators: "Counts for" heads a column of the students whom each player's marks count for.
      table(t("Who is who"), [t("Counts for"), t("Action")],
        shown.flatMap((one) => playerRows(one, who, desk, view)), "who"),
      pages);
  };
  return h("details", { ontoggle, open: view.unfolded ? "" : null },
    h("summary", t("Who is who"), " ",
      flagged > 0 && h("span.status.unnamed", tn("{count} to check", "{count} to check", flagged))),
    view.unfolded && list());
}
