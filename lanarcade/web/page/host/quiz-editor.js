// Editing a quiz: its questions in a list, one of them in a form, and how it will look on a phone.

import { h } from "../dom.js";
import { unfenced } from "../rich-text.js";
import { sentences, t, tc } from "../words.js";
import { button, checkbox, dropZone, fileButton, input, labelled, note, row, section, select, sure, textField } from "./parts.js";
import { questionCard } from "./question.js";
import { draft, isSaved, keepPlace, openPack, saveSoon } from "./quiz-draft.js";
import { languagesOf, removeTranslatedChoices, secondLanguage, translationFields, translationOf } from "./quiz-translation.js";
import { go } from "./router.js";
import { ask, attempt, encoded, room } from "./server.js";

const LETTERS = "ABCDEF";
const kinds = () => [["choice", t("Choices: pick one")], ["several", t("Choices: pick all that are right")], ["truth", t("True or false")], ["typed", t("A typed answer")], ["number", t("A number")], ["poll", t("A poll")]];
const TRUTHS = ["True", "False"]; // As they are stored, in any language.

export const newItem = () => ({ question: "", choices: ["", "", "", ""], correct: [] });

export const rightOnes = (item) => [item.correct ?? []].flat();
const isTruth = (item) => !item.type && `${item.choices}` === `${TRUTHS}`;
const kindOf = (item) => (isTruth(item) ? "truth" : item.type ?? "choice");
const hasChoices = (item) => !["typed", "number"].includes(item.type);
export const choicesOf = (item) => (isTruth(item) ? [t("True"), t("False")] : item.choices);
const putAside = new WeakMap(); // The choices of a question that has been made another kind, in case it is changed back.

function setKind(item, kind) {
  if (item.choices && !isTruth(item)) putAside.set(item, { choices: item.choices, correct: item.correct });
  if (!putAside.has(item)) removeTranslatedChoices(item);
  delete item.type;
  if (!["choice", "truth"].includes(kind)) item.type = kind;
  const { choices, correct } = kind === "truth" ? { choices: [...TRUTHS], correct: [] } : putAside.get(item) ?? newItem();
  Object.assign(item, hasChoices(item) ? { choices, correct } : { choices: undefined, correct: undefined });
  item.answers ??= [];
}

function choiceFields(item) {
  const right = rightOnes(item);
  const truth = isTruth(item);
  const setRight = (number, on) => (item.correct = on ? [...(truth ? [] : right), number].sort() : right.filter((one) => one !== number));
  const remove = (at) => () => {
    item.choices.splice(at, 1);
    removeTranslatedChoices(item, at);
    item.correct = right.filter((one) => one !== at + 1).map((one) => (one > at ? one - 1 : one));
  };
  return [
    choicesOf(item).map((words, at) => h(".choice-field",
      truth ? h("b", words) : labelled(t("Choice {letter}", { letter: LETTERS[at] }), input("textarea", words, (typed) => (item.choices[at] = typed), { rows: Math.min(`${words}`.split("\n").length, 6), maxlength: room.most.choice })),
      item.type !== "poll" && checkbox(tc("correct", "Right"), right.includes(at + 1), (on) => setRight(at + 1, on), { "aria-label": t("{choice} is right", { choice: truth ? words : LETTERS[at] }) }),
      !truth && item.choices.length > 2 && button("×", remove(at), { kind: "quiet", label: t("Remove choice {letter}", { letter: LETTERS[at] }) }))),
    !truth && row(item.choices.length < LETTERS.length && button(t("Add a choice"), () => item.choices.push("")),
      !item.type && right.length > 1 && note(t("Any one of the right choices will count."))),
  ];
}

function answerFields(item) {
  if (item.type === "number") return row(textField(t("The number"), item, "answer"), textField(t("Give or take"), item, "tolerance", { placeholder: "0" }));
  if (item.type !== "typed") return choiceFields(item);
  return [
    labelled(t("Accepted answers, one on each line"), input("textarea", item.answers.join("\n"), (typed) => (item.answers = typed.split("\n")), { rows: 3 })),
    row(checkbox(t("Capitals matter"), Boolean(item.match_case), (on) => (item.match_case = on)),
      checkbox(t("* stands for any text"), Boolean(item.wildcards), (on) => (item.wildcards = on))),
    note(sentences(item.match_case ? t("Accents and spacing are forgiven.") : t("Case, accents and spacing are forgiven."), t("You can accept other answers during the quiz."))),
  ];
}

const takePicture = (item) => async (file) => (item.picture = await ask("read-picture", { name: file.name, file: await encoded(file, room.most.picture_bytes) }));

function fields(pack, item) {
  const { at, questions, faults } = pack;
  const move = (by) => () => questions.splice((pack.at += by), 0, ...questions.splice(at, 1));
  const remove = () => {
    questions.splice(at, 1, ...(questions.length > 1 ? [] : [newItem()]));
    pack.at = Math.min(at, questions.length - 1);
  };
  const onpaste = (event) => {
    const file = [...event.clipboardData.files].find(({ type }) => type.startsWith("image/"));
    if (!file || event.clipboardData.getData("text/plain")) return; // Text from a spreadsheet comes with a picture of itself.
    event.preventDefault();
    attempt(takePicture(item))(file);
  };
  return h("section", { key: at, onpaste, ...dropZone(takePicture(item)) }, h("h2", t("Question {number}", { number: at + 1 })),
    labelled(t("Kind"), select(kindOf(item), kinds(), (kind) => setKind(item, kind))),
    labelled(t("The question"), input("textarea", item.question ?? "", (typed) => (item.question = typed), { rows: Math.min(Math.max(`${item.question}`.split("\n").length, 3), 14), maxlength: room.most.question })),
    row(fileButton(item.picture ? t("Change the picture") : t("Add a picture"), takePicture(item), { accept: "image/*" }),
      item.picture ? button(t("Remove the picture"), () => delete item.picture, { kind: "quiet" }) : note(t("Or paste one. Put code between lines of ```."))),
    answerFields(item),
    labelled(t("Explanation, shown after the answer"), input("textarea", item.explanation ?? "", (typed) => (item.explanation = typed), { rows: 2, maxlength: room.most.question })),
    row(textField(t("Seconds, if timers are on"), item, "time", { inputmode: "numeric" }), textField(t("Points, for the leaderboard only"), item, "points", { inputmode: "numeric", placeholder: "10" })),
    translationFields(pack, item, hasChoices(item) && !isTruth(item) ? item.choices : []),
    h("p", { role: "status", class: isSaved() && faults[at] ? "notes" : "note" }, isSaved() && faults[at] ? sentences(t("Not ready yet."), faults[at]) : "\u00a0"),
    row(button(t("Move up"), move(-1), { off: at === 0 }), button(t("Move down"), move(1), { off: at + 1 === questions.length }),
      button(t("Duplicate"), () => questions.splice(++pack.at, 0, JSON.parse(JSON.stringify(item)))),
      button(t("Delete"), item.question ? sure(t("Delete question {number}?", { number: at + 1 }), remove) : remove, { kind: "danger" })));
}

function answerOf(item) {
  if (item.type === "poll") return t("A poll");
  const answers = { typed: item.answers, number: [item.answer] }[item.type] ?? rightOnes(item).map((number) => choicesOf(item)[number - 1]);
  return answers.some(Boolean) ? `✓ ${answers.filter(Boolean).map((words) => unfenced(`${words}`)).join(", ")}` : "";
}

function list(pack) {
  const add = () => (pack.at = pack.questions.push(newItem()) - 1);
  return h("section", h("h2", t("Questions")),
    h("ol.question-list", pack.questions.map((item, at) => h("li",
      button([h("span", { dir: "auto" }, `${at + 1}. ${unfenced(`${item.question || "…"}`)}`), h("small", { dir: "auto", class: pack.faults[at] && "unready" }, pack.faults[at] ? t("Not ready yet") : answerOf(item)),
        languagesOf(item).length > 0 && h("small.languages", { translate: "no" }, `+ ${languagesOf(item).join(", ")}`)],
        () => (pack.at = at), { "aria-current": at === pack.at ? "true" : null })))),
    button(t("Add a question"), add));
}

function preview(item, translation) {
  const own = hasChoices(item) ? choicesOf(item) : [];
  const phone = (text, choices, lang) => {
    const question = { text: text || "…", kind: item.type ?? "choice", choices: choices.map(String).filter((words) => words.trim()) };
    return h(".phone", { tabindex: 0, role: "group", lang, "aria-label": t("A preview on a phone") }, questionCard({ question }, item.picture));
  };
  const translated = own.length && !isTruth(item) && translation?.choices?.some(Boolean) ? translation.choices : own;
  return section(t("On a phone"), phone(item.question, own), translation && phone(translation.question, translated, translation.language));
}

function conflict(pack, openCopy) {
  const keepBoth = () => openCopy(pack, "copy");
  return h(".problem", { role: "alert" }, h("p", sentences(draft.problem.message, t("Your latest changes are not saved."))),
    row(button(t("Save mine as a copy"), keepBoth, { kind: "go" }), button(t("Load theirs, and lose mine"), async () => openPack(await ask("open-pack", { file: pack.file })))));
}

export function quizEditor(openCopy) {
  const { pack, problem } = draft;
  const item = pack.questions[pack.at] ?? (pack.questions[pack.at] = newItem());
  saveSoon();
  keepPlace(pack);
  return [
    h("section", row(textField(t("Title of the quiz"), pack, "title", { maxlength: room.most.pack_title }),
      h("p.saving", { role: "status" }, problem ? t("Not saved") : isSaved() ? pack.file && t("Saved") : t("Saving…")), button(t("Done"), () => go("quizzes"), { kind: "go" })),
    problem && (problem.code === "changed_elsewhere" ? conflict(pack, openCopy) : h("p.problem", { role: "alert" }, sentences(problem.message, t("Keep this tab open: it will try again.")))),
    pack.report.length > 0 && h("details", h("summary", pack.report[0]), h("ul.notes", pack.report.slice(1).map((line) => h("li", line))))),
    h(".editor", list(pack), fields(pack, item), preview(item, translationOf(item, secondLanguage(pack)))),
  ];
}
