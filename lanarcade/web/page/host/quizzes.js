// The packs of questions: starting a class quiz, and the ways into the editor.

import { h } from "../dom.js";
import { t, tn } from "../words.js";
import { classPicker } from "./class-picker.js";
import { titleOfCopy } from "./copies.js";
import { withUnit } from "./lesson-editor.js";
import { begin } from "./lessons.js";
import { loadOwnLists, ownListsSection } from "./own-lists.js";
import { button, checkbox, dropZone, fileButton, input, labelled, note, row, section, select, sure } from "./parts.js";
import { draft, followPlace, isOpen, openPack } from "./quiz-draft.js";
import { newItem, quizEditor } from "./quiz-editor.js";
import { importFiles, importPack, importPreview, isImporting, pasteButton, recoverImport } from "./quiz-import.js";
import { go } from "./router.js";
import { ask, download, room, turns } from "./server.js";

let shelf = { packs: [], faults: [] };
const options = {};
const [takeReading, takeArrival] = [turns(), turns()];
let closing = false; // The list waits, since it does not yet show what the editor saved.

async function readShelf() {
  const { isLatest } = takeReading();
  const found = await ask("packs");
  if (isLatest()) shelf = found;
}

export async function loadPacks(place) {
  const { isLatest } = takeArrival();
  closing = !place.edit && Boolean(draft.pack);
  try {
    await followPlace(place).finally(readShelf);
    await recoverImport();
    await loadOwnLists();
  } finally {
    if (isLatest()) closing = false;
  }
}

const freeTitle = (title, word) => titleOfCopy(title || t("Untitled"), word, room.most.pack_title, shelf.packs.flatMap((one) => [one.name, one.title]));

function openCopy(original, word) {
  openPack({ ...original, file: "", revision: "", title: freeTitle(original.title, word) });
}

function settings() {
  const values = { ...room.offers.quiz.defaults, ...options };
  const dials = room.offers.quiz.dials.filter(({ key }) => key !== "seconds" || values.timers !== "off");
  return h(".dials", dials.map(({ key, label, stops, limits }) => labelled(key === "seconds" ? withUnit(label, " s") : label, key === "seconds"
    ? input("input", values[key], (typed) => (options[key] = Number(typed)), { type: "number", min: limits[0], max: limits[1] })
    : select(values[key], stops, (value) => (options[key] = value)))));
}

function pack({ name: packName, title, file = "", ready, written = ready, imported, shared, doubtful, notes = [] }) {
  const which = { file, name: packName };
  const shown = (file && packName) || title || t("Untitled"); // It has a number if another pack has that title.
  const named = { title: shown };
  const copy = (word) => async () => doubtful ? importPack(packName, freeTitle(title, word))
    : openCopy({ ...(await ask("open-pack", which)), title: title || shown }, word);
  const remove = async () => {
    await ask("delete-pack", which);
    await readShelf();
  };
  const share = async (on) => {
    await ask("share-pack", { name: packName, shared: on }).finally(readShelf);
  };
  const sharing = file || imported
    ? checkbox(t("Shared with guests"), shared, share, { "aria-label": t("Share {title} with guests", named), disabled: ready ? null : "" })
    : note(t("Built in, and always shared"));
  const running = room.event && room.event.phase !== "over";
  return h("article.lesson", { key: file || packName }, h("h3", { dir: "auto" }, shown),
    note(tn("{count} question", "{count} questions", ready), written > ready && [" · ", tn("{count} unfinished", "{count} unfinished", written - ready)]), sharing,
    notes.length > 0 && h("ul.notes", notes.map((line) => h("li", line))),
    row(button(t("Start"), () => begin({ type: "begin_quiz", pack: packName, options }), { kind: "go", label: t("Start {title}", named), off: running || !ready }),
      button(file ? t("Edit") : t("Edit a copy"), file ? () => go("quizzes", { edit: file }) : copy("mine"), { label: file ? t("Edit {title}", named) : t("Edit a copy of {title}", named) }),
      file && button(t("Duplicate"), copy("copy"), { kind: "quiet", label: t("Duplicate {title}", named) }),
      button(t("Export"), () => download("pack-file", which, `${shown}.pack.json`), { kind: "quiet", label: t("Export {title}", named) }),
      (file || imported) && button(t("Delete"), sure(t("Delete {title}?", named), remove), { kind: "danger", label: t("Delete {title}", named) })));
}

export function quizzesTab({ edit }) {
  if (edit) return isOpen(edit) ? quizEditor(openCopy) : note(t("Opening the quiz…"));
  if (closing) return note(t("Saving the quiz…"));
  if (isImporting()) return importPreview();
  return h("div", dropZone(importFiles),
    section(t("Quizzes"),
      row(button(t("New quiz"), () => openPack({ title: "", questions: [newItem()] }), { kind: "go" }), fileButton(t("Import a file"), importFiles, { multiple: "" }), pasteButton(),
        note(t("Or drop a file here: Word, Excel, CSV, Canvas, Moodle, Kahoot, Quizlet and more. Choose its pictures with it."))),
      shelf.faults.map((fault) => h("p.problem", fault))),
    section(t("How to run it"), classPicker(), settings()),
    h("section", h("h2", t("The packs")),
      note(t("Your own packs are private until you share them. Guests can play a shared pack and see its answers, so do not share a test.")),
      h(".grid", shelf.packs.map(pack))),
    ownListsSection());
}
