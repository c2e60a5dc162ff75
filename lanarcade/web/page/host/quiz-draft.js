// The quiz that is being edited, and saving it as it is typed.
// The server refuses a save that is based on an older revision, so two editors cannot overwrite each other unawares.

import { t } from "../words.js";
import { amend, go, here } from "./router.js";
import { ask, redraw } from "./server.js";

const SAVE_MS = 400;
const RETRY_MS = 2000;
const NEW = "new"; // In the address, for a pack that has no file yet.

export const draft = { pack: null, problem: null };
let saved = ""; // The pack as the server last had it, with each picture in short.
let marks = new Map(); // From a picture to the mark by which the saved revision knows it.
let timer = null;
let saving = null;

const brief = (key, value) => (key === "picture" && value ? `${value.length} ${value.slice(-60)}` : value);
const gist = ({ title, questions }) => JSON.stringify([title, questions], brief);

/** Whether it is the pack that an address names. */
export const isOpen = (edit) => Boolean(draft.pack) && [draft.pack.file, draft.pack.openedAs].includes(edit);
export const isSaved = () => !draft.pack || gist(draft.pack) === saved;

function take({ file = "", revision = "", title, questions, faults = [], marks: known = [], report = [] }) {
  Object.assign(draft, { pack: { file, revision, title, questions, faults, report, at: 0, openedAs: file || NEW }, problem: null });
  saved = file || !title ? gist(draft.pack) : "";
  marks = new Map(file ? questions.map(({ picture }, at) => [picture, known[at]]) : []);
}

/** With no `file`, it is saved as a new pack. */
export function openPack(pack) {
  take(pack);
  go("quizzes", { edit: draft.pack.openedAs }, { replace: Boolean(here().edit) });
}

/** For every frame that the editor draws. */
export const keepPlace = ({ file, at }) => amend({ edit: file || NEW, question: at + 1 });

/** On arriving at one of the tab's places, the editor opens or closes to match it. */
export async function followPlace({ edit, question }) {
  if (isOpen(edit)) return;
  await saveNow();
  if (here().tab !== "quizzes" || here().edit !== edit) return;
  if (!isSaved() && !window.confirm(t("The latest changes are not saved. Leave without them?"))) return go("quizzes", { edit: draft.pack.file || NEW });
  draft.pack = null;
  if (!edit) return;
  try {
    const pack = edit !== NEW && await ask("open-pack", { file: edit });
    if (!pack || here().edit !== edit || isOpen(edit)) return; // A later answer may have come first.
    take(pack);
    draft.pack.at = Math.max(Math.min(Math.trunc(question) || 1, pack.questions.length) - 1, 0);
  } finally {
    if (here().edit === edit && !draft.pack) amend({ edit: null, question: null });
  }
}

async function send(pack) {
  const sent = gist(pack);
  const pictures = pack.questions.map(({ picture }) => picture);
  const questions = pack.questions.map((item) => (item.picture ? { ...item, picture: marks.get(item.picture) || item.picture } : item));
  try {
    const { file, revision, faults, marks: known } = await ask("save-pack", { file: pack.file, revision: pack.revision, title: pack.title, questions });
    Object.assign(pack, { file, revision, faults });
    [saved, marks, draft.problem] = [sent, new Map(pictures.map((picture, at) => [picture, known[at]])), null];
  } catch (refusal) {
    draft.problem = refusal;
  }
}

async function saveNow() {
  await saving;
  if (isSaved() || draft.problem?.code === "changed_elsewhere") return;
  await (saving = send(draft.pack));
  redraw();
}

/** For every frame that the editor draws. */
export function saveSoon() {
  if (timer || isSaved() || draft.problem?.code === "changed_elsewhere") return;
  timer = setTimeout(() => saveNow().finally(() => {
    timer = null;
    saveSoon();
  }), draft.problem ? RETRY_MS : SAVE_MS);
}

addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
