// Editing a lesson. The server checks it, and keeps it as a TOML file.

import { h } from "../dom.js";
import { thisTab } from "../storage.js";
import { button, checkbox, form, input, labelled, note, row, section, select, submit, textField } from "./parts.js";
import { go, here } from "./router.js";
import { ask, tell } from "./server.js";

const MATCHINGS = [["partners", "Partners: one match"], ["strangers", "Strangers: a new match each pairing"], ["round-robin", "Round robin: everyone meets everyone"]];
const PAYOFFS = ["both_share", "both_steal", "thief", "victim"];
export const MOST_TITLE = 60;
const NEW = "new"; // In the address, for a lesson that has no file yet.
let editing = thisTab.get("lesson"); // It outlasts a reload, and Back.

const newPart = (label) => ({ label, game: "steal-share", options: {} });

/** Empty options are filled in as the form is drawn, which is no change. */
const gist = (plan) => JSON.stringify(plan, (key, value) => (key === "options" && !Object.keys(value).length ? undefined : value));
const isChanged = () => Boolean(editing) && gist(editing.plan) !== editing.before;
const mayDiscard = () => !isChanged() || window.confirm(`Lose your changes to ${editing.plan.title || "the new lesson"}?`);

export const isEditing = (edit) => Boolean(editing) && (editing.file || NEW) === edit;

function take(plan, file) {
  editing = { file, plan: JSON.parse(JSON.stringify(plan)), before: gist(plan) };
}

/** With no `file`, it will be saved as a new lesson. */
export function editLesson(plan, file = "") {
  if (!(file && isEditing(file) && isChanged())) {
    if (!mayDiscard()) return;
    take(plan ?? { title: "", anonymous: true, part: [newPart("Part 1")] }, file);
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

export const unsavedLesson = () => isChanged() && h(".notes.row.unsaved", h("p", "Your changes to ", h("b", editing.plan.title || "a new lesson"), " are not saved."),
  button("Go on editing", () => go("lessons", { edit: editing.file || NEW }), { kind: "go" }), button("Discard them", discard));

/** Parts that are labelled by their places, as new ones are, follow them when `change` moves, adds or removes one. */
function rearrange(parts, change) {
  const numbered = new Set(parts.filter(({ label }, index) => label === `Part ${index + 1}`));
  const before = new Set(parts);
  change();
  const follows = (one) => numbered.has(one) || !before.has(one);
  const taken = new Set(parts.filter((one) => !follows(one)).map(({ label }) => label));
  for (const [index, one] of parts.entries()) {
    let number = index + 1;
    while (taken.has(`Part ${number}`)) number++;
    if (follows(one)) taken.add((one.label = `Part ${number}`));
  }
}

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
  return h(".dials", ordered.map(({ key, label, stops, limits, unit }) => labelled(unit ? `${label} (${unit.trim()})` : label, limits
    ? input("input", values[key], (typed) => typed !== "" && set(key, Number(typed)), { type: "number", min: limits[0], max: limits[1], step: "any", required: "" })
    : select(values[key], stops, (value) => set(key, value)))));
}

function part(shelf, parts, one, index) {
  const move = (by) => () => rearrange(parts, () => parts.splice(index + by, 0, ...parts.splice(index, 1)));
  const split = (on) => (one.treatment = on ? [{ name: "Control", options: {} }, { name: "Treatment", options: {} }] : []);
  const setGame = (game) => Object.assign(one, { game, options: {}, treatment: (one.treatment ?? []).map((it) => ({ ...it, options: {} })) });
  const named = (words) => ({ label: `${words} part ${index + 1}`, kind: "quiet" });
  one.options ??= {};
  return h("fieldset", h("legend", `Part ${index + 1}`),
    h(".dials", textField("Label", one, "label", { required: "", maxlength: 24 }),
      labelled("Game", select(one.game, Object.entries(shelf.games).map(([key, { title }]) => [key, title]), setGame)),
      labelled("Matching", select(one.matching ?? "partners", MATCHINGS, (matching) => Object.assign(one, { matching, pairings: matching === "strangers" ? 5 : 1 }))),
      one.matching === "strangers" && labelled("Pairings", input("input", one.pairings ?? 1, (typed) => (one.pairings = Number(typed)), { type: "number", min: 1, max: 50, required: "" }))),
    dials(shelf, one.game, {}, one.options),
    one.game === "steal-share" && note("With a chance of ending, Rounds is the least number of rounds."),
    row(checkbox("Check understanding first", one.check, (on) => (one.check = on)), checkbox("Split the class between two treatments", one.treatment?.length, split)),
    (one.treatment ?? []).map((treatment, side) => h("fieldset", h("legend", `Treatment ${side + 1}`),
      textField("Name", treatment, "name", { required: "", maxlength: 16 }), dials(shelf, one.game, one.options, (treatment.options ??= {})))),
    row(index > 0 && button("Move up", move(-1), named("Move up")), index + 1 < parts.length && button("Move down", move(1), named("Move down")),
      parts.length > 1 && button("Remove", () => rearrange(parts, () => parts.splice(index, 1)), named("Remove"))));
}

export function lessonEditor(shelf) {
  const { plan, file } = editing;
  thisTab.set("lesson", editing);
  const save = async () => {
    await ask("save-lesson", { plan, name: file });
    stop();
    tell(`${plan.title} is saved.`);
  };
  return shelf.games && section(file ? "Edit the lesson" : "A new lesson", form(save,
    textField("Title", plan, "title", { required: "", maxlength: MOST_TITLE }), textField("What it is about", plan, "about", { maxlength: 240 }),
    row(checkbox("Anonymous, to the end", plan.anonymous, (on) => (plan.anonymous = on)), checkbox("End with a podium", plan.podium, (on) => (plan.podium = on))),
    plan.part.map((one, index) => part(shelf, plan.part, one, index)),
    row(button("Add a part", () => rearrange(plan.part, () => plan.part.push(newPart("")))), submit("Save the lesson", "go"), button("Cancel", discard))));
}
