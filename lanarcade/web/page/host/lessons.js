// The lessons that this server has: starting one, and the way into the editor.

import { h } from "../dom.js";
import { sentences, t, tn } from "../words.js";
import { classPicker } from "./class-picker.js";
import { titleOfCopy } from "./copies.js";
import { editLesson, isEditing, lessonEditor, resumeLesson, unsavedLesson } from "./lesson-editor.js";
import { button, dropZone, fileButton, note, row, section, sure } from "./parts.js";
import { openRace } from "./race.js";
import { go, here } from "./router.js";
import { ask, command, download, encoded, room, turns } from "./server.js";

let shelf = { lessons: [], faults: {} };
const takeTurn = turns();

export async function loadLessons() {
  const { isLatest } = takeTurn();
  const found = await ask("lessons");
  if (!isLatest()) return;
  shelf = found;
  const { tab, edit } = here();
  if (tab === "lessons" && edit) resumeLesson(edit, shelf.lessons.find(({ info, own }) => own && info.name === edit)?.plan);
}

/** Begins any event, asking first about the matches that it would end. */
export async function begin(request) {
  const busy = room.tables.some((table) => table.running);
  await command({ ...request, end_matches: busy && window.confirm(t("Some people are in a match. End their matches, so that they start with everyone else?")) });
  go("room");
}

const nightButton = (minutes) =>
  button(t("{minutes} min", { minutes }), () => begin({ type: "begin_party", minutes }), { label: t("Start a night of {minutes} minutes", { minutes }) });

const startButton = ({ name: lesson, title }) =>
  button(t("Start"), () => begin({ type: "begin_lesson", lesson }), { kind: "go", label: t("Start {title}", { title }), off: room.event && room.event.phase !== "over" });

export const quickStarts = () => section(t("Start something"), classPicker(),
  h("ul.starts", shelf.lessons.map(({ info }) => h("li", h("div", h("b", info.title), h("small", tn("A lesson of about {count} minute", "A lesson of about {count} minutes", info.minutes))), startButton(info))),
    h("li", h("div", h("b", t("A class quiz")), h("small", t("Write one, import one, or use a ready pack"))), h("a.button", { href: "#quizzes" }, t("Choose"))),
    h("li", h("div", h("b", t("A strategy race")), h("small", t("Students build a strategy with sliders"))), button(t("Start"), openRace, { label: t("Start a strategy race") })),
    h("li", h("div", h("b", t("A games night")), h("small", t("Whoever is last picks each game"))), row([15, 30, 60].map(nightButton)))));

function lesson({ info, plan, own, treatments }) {
  const remove = async () => {
    await ask("delete-lesson", { name: info.name });
    await loadLessons();
  };
  const editCopy = () => editLesson({ ...plan, title: titleOfCopy(plan.title, "mine", room.most.lesson_title, shelf.lessons.map((one) => one.info.title)) });
  const { title } = info;
  return h("article.lesson", { key: info.name }, h("h3", title), note(sentences(tn("About {count} minute.", "About {count} minutes.", info.minutes), info.about)),
    h("ol", info.parts.map(([label, game, words], at) => h("li", h("b", label), `: ${shelf.games[game].title} · ${words}`,
      treatments[at].length > 0 && h("ul.treatments", treatments[at].map(([side, options]) => h("li", h("b", side), ` · ${options}`)))))),
    row(startButton(info), own ? button(t("Edit"), () => editLesson(plan, info.name), { label: t("Edit {title}", { title }) }) : button(t("Edit a copy"), editCopy, { label: t("Edit a copy of {title}", { title }) }),
      button(t("Download"), () => download("lesson-file", { name: info.name }, own ? info.name : `${info.name}.toml`), { kind: "quiet", label: t("Download {title}", { title }) }),
      own && button(t("Delete"), sure(t("Delete {title}?", { title }), remove), { kind: "danger", label: t("Delete {title}", { title }) })));
}

export function lessonsTab({ edit }) {
  if (edit) return isEditing(edit) && lessonEditor(shelf);
  const upload = async (file) => editLesson(await ask("read-lesson", { file: await encoded(file, room.most.lesson_bytes) }));
  return h("div", dropZone(upload), section(t("Lessons"), unsavedLesson(), classPicker(),
    row(button(t("New lesson"), () => editLesson(null)), fileButton(t("Open a lesson file"), upload)),
    Object.entries(shelf.faults).map(([file, fault]) => h("p.problem", t("{file} cannot be used: {reason}", { file, reason: fault }))),
    h(".grid", shelf.lessons.map(lesson))));
}
