// @ts-check
// Loading a class list: which class it is for, and who has been added or has gone.

/** @import { ListChanges } from "../wire.js" */
import { h } from "../dom.js";
import { sentences, t, tc, tn, withParts } from "../words.js";
import { classPicker } from "./class-picker.js";
import { listImport } from "./list-import.js";
import { button, checkbox, note, row, section, textField } from "./parts.js";
import { href } from "./router.js";
import { ask, look, room, tell } from "./server.js";

const MANY_GONE = 0.25; // With this share of a class missing from a list, it may be another class's.

/**
 * @typedef {{students: object[], key?: string, name?: string, apart?: string[]}} NewList
 * @type {{name: string, at: string, saved: ListChanges | null, doubt: {list: NewList, changes: ListChanges} | null}}
 */
const view = { name: "", at: "", saved: null, doubt: null };

/** @type {(changes: ListChanges) => boolean} */
const hasLostMany = ({ key, gone }) =>
  gone.length > Math.max(MANY_GONE * (room.classes.find((one) => one.key === key)?.students ?? 0), 1);

/** @type {(list: NewList, after: () => unknown) => Promise<void>} */
async function save(list, after) {
  const known = room.classes.map((one) => one.key);
  /** @type {ListChanges} */
  const saved = await ask("set-roster", list);
  await Promise.all([look(), after()]);
  Object.assign(view, { name: "", doubt: null, saved: known.includes(saved.key) ? saved : null });
  tell(tn("{name} has {count} student.", "{name} has {count} students.", list.students.length, { name: saved.name }));
}

/** @type {(heading: string, names: string[], remark?: string) => unknown} */
const some = (heading, names, remark) => names.length > 0 &&
  h("p", h("b", `${heading} (${names.length}): `), h("bdi", names.join("; ")), remark && h("small", remark));

/** @type {(changes: ListChanges) => unknown} */
const changesOf = ({ added, gone, renamed }) => [
  // Translators: Added, Gone and Renamed each head a list of students, when a class list is loaded again.
  some(t("Added"), added),
  some(tc("students", "Gone"), gone, t("Their marks stay in the gradebook.")),
  some(t("Renamed"), Object.values(renamed), t("They keep their marks.")),
  added.length + gone.length === 0 && h("p", t("Nobody was added, and nobody has gone.")),
];

/** @type {(doubt: NonNullable<typeof view.doubt>, after: () => unknown) => unknown} */
function check({ list, changes }, after) {
  const { students, apart = [] } = list;
  /** @type {(renaming: [string, string]) => unknown} */
  const tick = ([key, words]) => checkbox(h("bdi", words), !apart.includes(key),
    (/** @type {boolean} */ same) => (list.apart = same ? apart.filter((one) => one !== key) : [...apart, key]));
  return [
    h("p.count", { role: "status" },
      withParts(t("Is this a newer list of {name}?"), { name: h("bdi", changes.name) }),
      hasLostMany(changes) && [" ", t("Many of its students are not on it.")]),
    h(".list-changes", changesOf({ ...changes, renamed: {} })),
    Object.keys(changes.renamed).length > 0 && h("fieldset",
      h("legend", t("The same students, who keep their marks")),
      note(t("Untick any who is someone else.")), Object.entries(changes.renamed).map(tick)),
    row(button(t("Yes, replace its list"), () => save({ students, key: changes.key, apart }, after), { kind: "go" }),
      button(t("No, it is a new class"), () => save({ students, name: "" }, after)),
      button(t("Cancel"), () => (view.doubt = null), { kind: "quiet" })),
  ];
}

/**
 * With no `key`, a list is for the class that it is most like, or else for a new one.
 * @type {(title: string, key?: string, after?: () => unknown, before?: any) => unknown}
 */
export function listLoader(title, key = "", after = () => {}, before = null) {
  if (view.at !== location.hash) Object.assign(view, { name: "", at: location.hash, saved: null, doubt: null });
  const take = async (/** @type {object[]} */ students) => {
    const list = { students, key, name: view.name.trim() || undefined };
    /** @type {ListChanges} */
    const changes = await ask("compare-roster", list);
    if (hasLostMany(changes) || Object.keys(changes.renamed).length > 0) view.doubt = { list, changes };
    else await save(list, after);
  };
  const { saved, doubt } = view;
  const naming = !key && !before
    && textField(tc("of a class", "Its name"), view, "name", { maxlength: room.most.class_name });
  return section(title, doubt ? check(doubt, after) : [
    saved && h(".list-changes", { role: "status" },
      h("p", withParts(t("The newer list of {name} is saved."), { name: h("bdi", saved.name) })), changesOf(saved)),
    naming, listImport(take, { before }),
  ]);
}

/** Beside the people who are here. */
export function rosterTab() {
  const change = async (/** @type {boolean} */ open) => {
    await ask("change-class", { key: room.class_key, closed: !open });
    await look();
  };
  return listLoader(t("The class list"), "", () => {}, room.classes.length > 0
    ? [classPicker(), room.listed > 0 && [
      h("p", t("Each student types their name or id once. No student can see the list."), " ",
        h("a", { href: href("classes", { class: room.class_key }) }, t("Open the gradebook"))),
      checkbox(t("Students who are not on the list may add themselves"), !room.closed, change)]]
    : note(sentences(t("You do not need one: a lesson asks each student for their name."),
      t("With a list, you also see who is absent, and get a gradebook."))));
}
