// The lessons that this server has: starting one, and the way into the editor.

import { h } from "../dom.js";
import { classPicker } from "./class-picker.js";
import { editLesson, lessonEditor, isEditing } from "./lesson-editor.js";
import { button, dropZone, fileButton, note, plural, row, section, sure } from "./parts.js";
import { steerRace } from "./race.js";
import { go } from "./router.js";
import { ask, command, download, encoded, room } from "./server.js";

const MOST_BYTES = 32 * 1024;
let shelf = { lessons: [], faults: {} };

export async function loadLessons() {
  shelf = await ask("lessons");
}

/** Begins any event, asking first about matches that are under way. */
export async function begin(request) {
  const busy = room.tables.some((table) => table.running);
  await command({ ...request, end_matches: busy && window.confirm("Some people are in a match. End their matches, so that they start with everyone else?") });
  go("room");
}

const startButton = ({ name: lesson, title }) =>
  button("Start", () => begin({ type: "begin_lesson", lesson }), { kind: "go", label: `Start ${title}`, off: room.event && room.event.phase !== "over" });

export const quickStarts = () => section("Start something", classPicker(),
  h("ul.starts", shelf.lessons.map(({ info }) => h("li", h("div", h("b", info.title), h("small", `A lesson of about ${plural(info.minutes, "minute")}`)), startButton(info))),
    h("li", h("div", h("b", "A class quiz"), h("small", "Write one, import one, or use a ready pack")), h("a.button", { href: "#quizzes" }, "Choose")),
    h("li", h("div", h("b", "A strategy race"), h("small", "Students build a strategy with sliders")), button("Start", steerRace("open"), { label: "Start a strategy race" })),
    h("li", h("div", h("b", "Party"), h("small", "Five games with one running score")), button("Start", () => begin(shelf.party), { label: "Start a party" }))));

function lesson({ info, plan, own }) {
  const remove = async () => {
    await ask("delete-lesson", { name: info.name });
    await loadLessons();
  };
  const named = (words) => ({ label: `${words} ${info.title}` });
  return h("article.lesson", { key: info.name }, h("h3", info.title), note(`About ${plural(info.minutes, "minute")}. ${info.about}`),
    h("ol", info.parts.map(([label, game, words]) => h("li", h("b", label), `: ${shelf.games[game].title}. ${words}`))),
    row(startButton(info), own ? button("Edit", () => editLesson(plan, info.name), named("Edit")) : button("Edit a copy", () => editLesson({ ...plan, title: `${plan.title} (mine)` }), named("Edit a copy of")),
      button("Download", () => download("lesson-file", { name: info.name }, own ? info.name : `${info.name}.toml`), { kind: "quiet", ...named("Download") }),
      own && button("Delete", sure(`Delete ${info.title}?`, remove), { kind: "danger", ...named("Delete") })));
}

export function lessonsTab() {
  if (isEditing()) return lessonEditor(shelf, loadLessons);
  const upload = async (file) => editLesson(await ask("read-lesson", { file: await encoded(file, MOST_BYTES) }));
  return h("div", dropZone(upload), section("Lessons", classPicker(),
    row(button("New lesson", () => editLesson(null)), fileButton("Open a lesson file", upload)),
    Object.entries(shelf.faults).map(([file, fault]) => h("p.problem", `${file} cannot be used: ${fault}`)),
    h(".grid", shelf.lessons.map(lesson))));
}
