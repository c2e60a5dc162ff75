// Editing a lesson. The server checks it, and keeps it as a TOML file.

import { h } from "../dom.js";
import { thisTab } from "../storage.js";
import { t, tc, withParts } from "../words.js";
import { button, checkbox, form, input, labelled, note, row, section, select, submit, textField } from "./parts.js";
import { go, here } from "./router.js";
import { ask, room, tell } from "./server.js";

const matchings = () => [["partners", t("Partners: one match")], ["strangers", t("Strangers: a new match each pairing")], ["round-robin", t("Round robin: everyone meets everyone")]];
const PAYOFFS = ["both_share", "both_steal", "thief", "victim"];
const NEW = "new"; // In the address, for a lesson that has no file yet.
let editing = thisTab.get("lesson"); // It outlasts a reload, and Back.

const partLabel = (number) => t("Part {number}", { number });
const newPart = (label) => ({ label, game: "steal-share", options: {} });

/** Empty options are filled in as the form is drawn, which is no change. */
const gist = (plan) => JSON.stringify(plan, (key, value) => (key === "options" && !Object.keys(value).length ? undefined : value));
const isChanged = () => Boolean(editing) && gist(editing.plan) !== editing.before;
const titleOf = ({ plan }) => plan.title || t("Untitled");
const mayDiscard = () => !isChanged() || window.confirm(t("Lose your changes to {title}?", { title: titleOf(editing) }));

export const isEditing = (edit) => Boolean(editing) && (editing.file || NEW) === edit;

function take(plan, file) {
  editing = { file, plan: JSON.parse(JSON.stringify(plan)), before: gist(plan) };
}

/** With no `file`, it will be saved as a new lesson. */
export function editLesson(plan, file = "") {
  if (!(file && isEditing(file) && isChanged())) {
    if (!mayDiscard()) return;
    take(plan ?? { title: "", anonymous: true, part: [newPart(partLabel(1))] }, file);
  }
  go("lessons", { edit: file || NEW });
}

/** On arriving at the editor's address. `plan` is what that file holds, if it is still there. */
export function resumeLesson(edit, plan) {
  if (isEditing(edit)) return;
  if (plan && mayDiscard()) take(plan, edit);
  else go("lessons", {}, { replace: true });
}

function stop() {
  thisTab.set("lesson", (editing = null));
  if (here().edit && here().tab === "lessons") go("lessons", {}, { replace: true });
}

const discard = () => mayDiscard() && stop();

export const unsavedLesson = () => isChanged() && h(".notes.row.unsaved", h("p", withParts(t("Your changes to {title} are not saved."), { title: h("b", titleOf(editing)) })),
  button(t("Go on editing"), () => go("lessons", { edit: editing.file || NEW }), { kind: "go" }), button(t("Discard them"), discard));

/** Parts that are labelled by their places, as new ones are, follow them when `change` moves, adds or removes one. */
function rearrange(parts, change) {
  const numbered = new Set(parts.filter(({ label }, index) => label === partLabel(index + 1)));
  const before = new Set(parts);
  change();
  const follows = (one) => numbered.has(one) || !before.has(one);
  const taken = new Set(parts.filter((one) => !follows(one)).map(({ label }) => label));
  for (const [index, one] of parts.entries()) {
    let number = index + 1;
    while (taken.has(partLabel(number))) number++;
    if (follows(one)) taken.add((one.label = partLabel(number)));
  }
}

// Translators: The label of a field that takes a number of seconds.
export const withUnit = (label, unit) => (unit === " s" ? t("{label} (s)", { label }) : unit ? `${label} (${unit.trim()})` : label);

/** `own` holds only what differs from `base`. */
function dials({ games, presets }, game, base, own) {
  const expanded = (options) => ({ ...presets[options.preset], ...options });
  const inherited = { ...games[game].defaults, ...expanded(base) };
  const values = { ...inherited, ...expanded(own) };
  if (values.preset) values.preset = Object.keys(presets).find((key) => PAYOFFS.every((payoff) => presets[key][payoff] === values[payoff])) ?? "own";
  const set = (key, value) => {
    if (key === "preset") Object.assign(own, presets[value]);
    else Object.assign(own, expanded(own), { [key]: value });
    delete own.preset;
    for (const same of Object.keys(own).filter((one) => own[one] === inherited[one])) delete own[same];
  };
  const ordered = [...games[game].dials].sort((one, other) => (other.key === "preset") - (one.key === "preset"));
  return h(".dials", ordered.map(({ key, label, stops, limits, unit }) => labelled(withUnit(label, unit), limits
    ? input("input", values[key], (typed) => typed !== "" && set(key, Number(typed)), { type: "number", min: limits[0], max: limits[1], step: "any", required: "" })
    : select(values[key], stops, (value) => set(key, value)))));
}

function part(shelf, parts, one, index) {
  const move = (by) => () => rearrange(parts, () => parts.splice(index + by, 0, ...parts.splice(index, 1)));
  // Translators: The names of the two halves of a class in an experiment. Each may have 16 letters at most.
  const split = (on) => (one.treatment = on ? [{ name: tc("group in an experiment", "Control"), options: {} }, { name: tc("group in an experiment", "Treatment"), options: {} }] : []);
  const setGame = (game) => Object.assign(one, { game, options: {}, treatment: (one.treatment ?? []).map((it) => ({ ...it, options: {} })) });
  const number = index + 1;
  one.options ??= {};
  return h("fieldset", h("legend", partLabel(number)),
    h(".dials", textField(t("Label"), one, "label", { required: "", maxlength: room.most.part_label }),
      labelled(t("Game"), select(one.game, Object.entries(shelf.games).map(([key, { title }]) => [key, title]), setGame)),
      labelled(t("Matching"), select(one.matching ?? "partners", matchings(), (matching) => Object.assign(one, { matching, pairings: matching === "strangers" ? 5 : 1 }))),
      one.matching === "strangers" && labelled(t("Pairings"), input("input", one.pairings ?? 1, (typed) => (one.pairings = Number(typed)), { type: "number", min: 1, max: room.most.pairings, required: "" }))),
    dials(shelf, one.game, {}, one.options),
    one.game === "steal-share" && note(t("With a chance of ending, Rounds is the least number of rounds.")),
    row(checkbox(t("Check understanding first"), one.check, (on) => (one.check = on)), checkbox(t("Split the class between two treatments"), one.treatment?.length, split)),
    (one.treatment ?? []).map((treatment, side) => h("fieldset", h("legend", t("Treatment {number}", { number: side + 1 })),
      textField(t("Name"), treatment, "name", { required: "", maxlength: room.most.treatment_name }), dials(shelf, one.game, one.options, (treatment.options ??= {})))),
    row(index > 0 && button(t("Move up"), move(-1), { kind: "quiet", label: t("Move up part {number}", { number }) }), index + 1 < parts.length && button(t("Move down"), move(1), { kind: "quiet", label: t("Move down part {number}", { number }) }),
      parts.length > 1 && button(t("Remove"), () => rearrange(parts, () => parts.splice(index, 1)), { kind: "quiet", label: t("Remove part {number}", { number }) })));
}

export function lessonEditor(shelf) {
  const { plan, file } = editing;
  thisTab.set("lesson", editing);
  const save = async () => {
    await ask("save-lesson", { plan, name: file });
    stop();
    tell(t("{title} is saved.", { title: plan.title }));
  };
  return shelf.games && section(file ? t("Edit the lesson") : t("A new lesson"), form(save,
    textField(t("Title"), plan, "title", { required: "", maxlength: room.most.lesson_title }), textField(t("What it is about"), plan, "about", { maxlength: room.most.lesson_about }),
    row(checkbox(t("Anonymous, to the end"), plan.anonymous, (on) => (plan.anonymous = on)), checkbox(t("End with a podium"), plan.podium, (on) => (plan.podium = on))),
    plan.part.map((one, index) => part(shelf, plan.part, one, index)),
    row(button(t("Add a part"), () => rearrange(plan.part, () => plan.part.push(newPart("")))), submit(t("Save the lesson"), "go"), button(t("Cancel"), discard))));
}
