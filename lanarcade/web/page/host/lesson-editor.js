// Editing a lesson. The server checks it, and keeps it as a TOML file.

import { h } from "../dom.js";
import { thisTab } from "../storage.js";
import { button, checkbox, form, input, labelled, note, row, section, select, submit, sure, textField } from "./parts.js";
import { ask, tell } from "./server.js";

const MATCHINGS = [["partners", "Partners: one match"], ["strangers", "Strangers: a new match each pairing"], ["round-robin", "Round robin: everyone meets everyone"]];
const PAYOFFS = ["both_share", "both_steal", "thief", "victim"];
let editing = thisTab.get("lesson"); // It outlasts a reload.

const newPart = (number) => ({ label: `Part ${number}`, game: "steal-share", options: {} });

export const isEditing = () => Boolean(editing);

/** With no `file`, it will be saved as a new lesson. */
export function editLesson(plan, file = "") {
  editing = { file, plan: JSON.parse(JSON.stringify(plan ?? { title: "", anonymous: true, part: [newPart(1)] })) };
  scrollTo(0, 0);
}

function stop() {
  thisTab.set("lesson", (editing = null));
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
  const move = (by) => () => parts.splice(index + by, 0, ...parts.splice(index, 1));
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
      parts.length > 1 && button("Remove", () => parts.splice(index, 1), named("Remove"))));
}

export function lessonEditor(shelf, reload) {
  const { plan, file } = editing;
  thisTab.set("lesson", editing);
  const save = async () => {
    editing.file = (await ask("save-lesson", { plan, name: file })).name;
    await reload();
    stop();
    tell(`${plan.title} is saved.`);
  };
  return shelf.games && section(file ? "Edit the lesson" : "A new lesson", form(save,
    textField("Title", plan, "title", { required: "", maxlength: 60 }), textField("What it is about", plan, "about", { maxlength: 240 }),
    row(checkbox("Anonymous, to the end", plan.anonymous, (on) => (plan.anonymous = on)), checkbox("End with a podium", plan.podium, (on) => (plan.podium = on))),
    plan.part.map((one, index) => part(shelf, plan.part, one, index)),
    row(button("Add a part", () => plan.part.push(newPart(plan.part.length + 1))), submit("Save the lesson", "go"), button("Cancel", sure("Leave without saving?", stop)))));
}
