// Editing a quiz: its questions in a list, one of them in a form, and how it will look on a phone.

import { h } from "../dom.js";
import { unfenced } from "../rich-text.js";
import { button, checkbox, dropZone, fileButton, input, labelled, note, row, section, select, sure, textField } from "./parts.js";
import { questionCard } from "./question.js";
import { draft, isSaved, keepPlace, MOST_TITLE, openPack, saveSoon } from "./quiz-draft.js";
import { go } from "./router.js";
import { ask, attempt, encoded } from "./server.js";

const LETTERS = "ABCDEF";
const MOST_PICTURE_BYTES = 10 * 2 ** 20;
const KINDS = [["choice", "Choices: pick one"], ["several", "Choices: pick all that are right"], ["truth", "True or false"], ["typed", "A typed answer"], ["number", "A number"], ["poll", "A poll"]];
const TRUTHS = ["True", "False"];

export const newItem = () => ({ question: "", choices: ["", "", "", ""], correct: [] });

const rightOnes = (item) => [item.correct ?? []].flat();
const isTruth = (item) => !item.type && `${item.choices}` === `${TRUTHS}`;
const kindOf = (item) => (isTruth(item) ? "truth" : item.type ?? "choice");
const hasChoices = (item) => !["typed", "number"].includes(item.type);
const putAside = new WeakMap(); // The choices of a question that has been made another kind, in case it is changed back.

function setKind(item, kind) {
  if (item.choices && !isTruth(item)) putAside.set(item, { choices: item.choices, correct: item.correct });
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
    item.correct = right.filter((one) => one !== at + 1).map((one) => (one > at ? one - 1 : one));
  };
  return [
    item.choices.map((words, at) => h(".choice-field",
      truth ? h("b", words) : labelled(`Choice ${LETTERS[at]}`, input("textarea", words, (typed) => (item.choices[at] = typed), { rows: Math.min(`${words}`.split("\n").length, 6), maxlength: 400 })),
      item.type !== "poll" && checkbox("Right", right.includes(at + 1), (on) => setRight(at + 1, on), { "aria-label": `${truth ? words : LETTERS[at]} is right` }),
      !truth && item.choices.length > 2 && button("×", remove(at), { kind: "quiet", label: `Remove choice ${LETTERS[at]}` }))),
    !truth && row(item.choices.length < LETTERS.length && button("Add a choice", () => item.choices.push("")),
      !item.type && right.length > 1 && note("Any one of the right choices will count.")),
  ];
}

function answerFields(item) {
  if (item.type === "number") return row(textField("The number", item, "answer"), textField("Give or take", item, "tolerance", { placeholder: "0" }));
  if (item.type !== "typed") return choiceFields(item);
  return [
    labelled("Accepted answers, one on each line", input("textarea", item.answers.join("\n"), (typed) => (item.answers = typed.split("\n")), { rows: 3 })),
    row(checkbox("Capitals matter", Boolean(item.match_case), (on) => (item.match_case = on)),
      checkbox("* stands for any text", Boolean(item.wildcards), (on) => (item.wildcards = on))),
    note(`${item.match_case ? "Accents" : "Case, accents"} and spacing are forgiven. You can accept other answers during the quiz.`),
  ];
}

const takePicture = (item) => async (file) => (item.picture = await ask("read-picture", { name: file.name, file: await encoded(file, MOST_PICTURE_BYTES) }));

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
  return h("section", { key: at, onpaste, ...dropZone(takePicture(item)) }, h("h2", `Question ${at + 1}`),
    labelled("Kind", select(kindOf(item), KINDS, (kind) => setKind(item, kind))),
    labelled("The question", input("textarea", item.question ?? "", (typed) => (item.question = typed), { rows: Math.min(Math.max(`${item.question}`.split("\n").length, 3), 14), maxlength: 2000 })),
    row(fileButton(item.picture ? "Change the picture" : "Add a picture", takePicture(item), { accept: "image/*" }),
      item.picture ? button("Remove the picture", () => delete item.picture, { kind: "quiet" }) : note("Or paste one. Put code between lines of ```.")),
    answerFields(item),
    labelled("Explanation, shown after the answer", input("textarea", item.explanation ?? "", (typed) => (item.explanation = typed), { rows: 2, maxlength: 2000 })),
    row(textField("Seconds, if timers are on", item, "time", { inputmode: "numeric" }), textField("Points, for the leaderboard only", item, "points", { inputmode: "numeric", placeholder: "10" })),
    h("p", { role: "status", class: isSaved() && faults[at] ? "notes" : "note" }, isSaved() && faults[at] ? `Not ready yet. ${faults[at]}` : "\u00a0"),
    row(button("Move up", move(-1), { off: at === 0 }), button("Move down", move(1), { off: at + 1 === questions.length }),
      button("Duplicate", () => questions.splice(++pack.at, 0, JSON.parse(JSON.stringify(item)))),
      button("Delete", item.question ? sure(`Delete question ${at + 1}?`, remove) : remove, { kind: "danger" })));
}

function answerOf(item) {
  if (item.type === "poll") return "A poll";
  const answers = { typed: item.answers, number: [item.answer] }[item.type] ?? rightOnes(item).map((number) => item.choices[number - 1]);
  return answers.some(Boolean) ? `✓ ${answers.filter(Boolean).map((words) => unfenced(`${words}`)).join(", ")}` : "";
}

function list(pack) {
  const add = () => (pack.at = pack.questions.push(newItem()) - 1);
  return h("section", h("h2", "Questions"),
    h("ol.question-list", pack.questions.map((item, at) => h("li",
      button([h("span", { dir: "auto" }, `${at + 1}. ${unfenced(`${item.question || "…"}`)}`), h("small", { dir: "auto", class: pack.faults[at] && "unready" }, pack.faults[at] ? "Not ready yet" : answerOf(item))],
        () => (pack.at = at), { "aria-current": at === pack.at ? "true" : null })))),
    button("Add a question", add));
}

function preview(item) {
  const question = { text: item.question || "…", kind: item.type ?? "choice", choices: hasChoices(item) ? item.choices.map(String).filter((words) => words.trim()) : [] };
  return section("On a phone", h(".phone", { tabindex: 0, role: "group", "aria-label": "A preview on a phone" }, questionCard({ question }, item.picture)));
}

function conflict(pack, openCopy) {
  const keepBoth = () => openCopy(pack, "copy");
  return h(".problem", { role: "alert" }, h("p", `${draft.problem.message} Your latest changes are not saved.`),
    row(button("Save mine as a copy", keepBoth, { kind: "go" }), button("Load theirs, and lose mine", async () => openPack(await ask("open-pack", { file: pack.file })))));
}

export function quizEditor(openCopy) {
  const { pack, problem } = draft;
  const item = pack.questions[pack.at] ?? (pack.questions[pack.at] = newItem());
  saveSoon();
  keepPlace(pack);
  return [
    h("section", row(textField("Title of the quiz", pack, "title", { maxlength: MOST_TITLE }),
      h("p.saving", { role: "status" }, problem ? "Not saved" : isSaved() ? pack.file && "Saved" : "Saving…"), button("Done", () => go("quizzes"), { kind: "go" })),
    problem && (problem.code === "changed_elsewhere" ? conflict(pack, openCopy) : h("p.problem", { role: "alert" }, `${problem.message} Keep this tab open: it will try again.`)),
    pack.report.length > 0 && h("details", h("summary", pack.report[0]), h("ul.notes", pack.report.slice(1).map((line) => h("li", line))))),
    h(".editor", list(pack), fields(pack, item), preview(item)),
  ];
}
